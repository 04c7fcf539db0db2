/* Decodes the gids of a tile layer: a list, CSV, or base64 that may be compressed. */
#include "formats/tiled/tiled.h"
#include "records/unpack.h"

static size_t lines_between(const char *start, const char *end) {
    size_t lines = 0;
    for (; start < end; start++)
        lines += *start == '\n';
    return lines;
}

/* Only XML has this form. Tiled ends each row but the last with a comma; a line end alone will do too. */
static bool read_csv(const char *text, const cell_block *block, uint32_t *gids, problem *why) {
    size_t count = 0;
    for (const char *at = text;; count++) {
        while (is_blank(*at))
            at++;
        if (!*at)
            return cells_check_count(block, count, why);
        const char *start = at;
        uint64_t gid = 0;
        for (; is_digit(*at) && gid <= UINT32_MAX; at++)
            gid = 10 * gid + (uint64_t)(*at - '0');
        if (at == start || gid > UINT32_MAX || (*at && *at != ',' && !is_blank(*at))) {
            problem_set(why, "must be an unsigned 32-bit number, found \"%s\"",
                        excerpt_of((slice){start, start + strcspn(start, ",\n")}).text);
            why->lines_down = lines_between(text, start);
            return problem_in_item(why, count);
        }
        if (count < cells_in(block))
            gids[count] = (uint32_t)gid;
        while (is_blank(*at))
            at++;
        at += *at == ',';
    }
}

/* Each gid is four bytes, the lowest first. */
static bool read_packed(const char *text, compression method, const cell_block *block, uint32_t *gids,
                        problem *why) {
    buffer packed = {0};
    unsigned char *bytes = (unsigned char *)gids;
    size_t room = 4 * cells_in(block), length = 0;
    bool is_read = unpack_base64(slice_of(text), &packed, why);
    is_read = is_read && unpack(method, buffer_slice(&packed), bytes, room, &length, why);
    buffer_free(&packed);
    if (is_read && length < room && length % 4 != 0)
        return problem_set(why, "has %zu bytes, but each cell takes 4", length);
    if (!is_read || !cells_check_count(block, length > room ? SIZE_MAX : length / 4, why))
        return false;
    for (size_t i = 0; i < cells_in(block); i++, bytes += 4)
        gids[i] = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
    return true;
}

bool tiled_read_data(const cJSON *layer, const cJSON *holder, const cell_block *block, uint32_t *gids,
                     problem *why) {
    static const char *const encodings[] = {"csv", "base64"}, *const compressions[] = {"", "zlib", "gzip",
                                                                                       "zstd"};
    static const compression methods[] = {COMPRESSION_NONE, COMPRESSION_DEFLATE, COMPRESSION_DEFLATE,
                                          COMPRESSION_ZSTD};
    const cJSON *data = json_member(holder, "data");
    if (!data || !cJSON_IsString(data))
        return cells_read_list(holder, "data", block, gids, why);
    size_t is_base64, method;
    if (!member_choice(layer, "encoding", encodings, COUNT_OF(encodings), &is_base64, why) ||
        !member_choice(layer, "compression", compressions, COUNT_OF(compressions), &method, why))
        return false;
    if (is_base64 ? read_packed(data->valuestring, methods[method], block, gids, why)
                  : read_csv(data->valuestring, block, gids, why))
        return true;
    why->lines_down += json_lines_down(data);
    return problem_in_key(why, "data");
}
