/* Decodes the gids of a tile layer: a list, CSV, or base64 that may be compressed. */
#include "formats/tiled/tiled.h"

#ifdef HAVE_ZLIB
#define ZLIB_CONST
#include <zlib.h>
#endif
#ifdef HAVE_ZSTD
#include <zstd.h>
#include <zstd_errors.h>
#endif

/* Only XML has this form. Tiled ends each row but the last with a comma; a line end alone will do too. */
static size_t read_csv(task *in, const cJSON *data, size_t room, uint32_t *gids) {
    size_t count = 0;
    for (slice rest = slice_trim(slice_of(data->valuestring)); rest.start < rest.end;
         rest = slice_trim_start(rest), count++) {
        const char *start = rest.start;
        uint64_t gid = 0;
        for (; is_digit(*rest.start) && gid <= UINT32_MAX; rest.start++)
            gid = 10 * gid + (uint64_t)(*rest.start - '0');
        if (rest.start == start || gid > UINT32_MAX ||
            (*rest.start && *rest.start != ',' && !is_blank(*rest.start))) {
            cJSON *list = json_new(in->memory, data->prev, data->string, cJSON_Array);
            list->valuedouble = (double)count;
            list->valueint = data->valueint + (int)count_line_ends((slice){data->valuestring, start});
            json_expected(in,
                          json_add_text(in->memory, list, NULL, slice_of_bytes(start, strcspn(start, ",\n"))),
                          "an unsigned 32-bit number");
        }
        if (count < room)
            gids[count] = (uint32_t)gid;
        slice_take_mark(&rest, ',');
    }
    return count;
}

/* RFC 4648. Blanks may stand anywhere, and the padding may be left off. */
static slice read_base64(task *in, const cJSON *data) {
    buffer bytes = {.memory = in->memory};
    uint32_t bits = 0, held = 0;
    bool is_padded = false;
    for (const char *at = data->valuestring; *at; at++) {
        is_padded |= *at == '=';
        if (*at == '=' || is_blank(*at))
            continue;
        int digit = is_letter(*at)  ? (*at >= 'a' ? *at - 'a' + 26 : *at - 'A')
                    : is_digit(*at) ? *at - '0' + 52
                    : *at == '+'    ? 62
                    : *at == '/'    ? 63
                                    : -1;
        if (digit < 0 || is_padded)
            refuse(in, data, "is not base64 from \"%s\" on", SHOWN(slice_trim(slice_of(at))));
        bits = bits << 6 | (uint32_t)digit;
        if ((held += 6) >= 8)
            buffer_add_char(&bytes, (char)(bits >> (held -= 8) & 0xFF));
    }
    if (held >= 6)
        refuse(in, data, "the base64 is cut off");
    return buffer_slice(&bytes);
}

/* Writes at most `room` bytes and one more, so data that unpacks without end is cheap. Returns how many. */
static size_t unpack(task *in, const cJSON *data, const char *method, unsigned char *out, size_t room) {
    slice packed = read_base64(in, data);
    bool is_zstd = names_equal(method, "zstd");
    if (!is_zstd && !is_among(method, "zlib gzip")) {
        memcpy(out, packed.start, slice_length(packed) < room ? slice_length(packed) : room);
        return slice_length(packed);
    }
#ifdef HAVE_ZLIB
    enum {
        EITHER_HEADER = MAX_WBITS + 32
    };
    z_stream stream = {(const Bytef *)packed.start, (uInt)slice_length(packed), .next_out = out,
                       .avail_out = (uInt)room + 1};
    if (!is_zstd && inflateInit2(&stream, EITHER_HEADER) == Z_OK) {
        bool has_ended = inflate(&stream, Z_FINISH) == Z_STREAM_END;
        const char *fault = stream.msg ? stream.msg : "it is cut off";
        inflateEnd(&stream);
        if (stream.avail_out > 0 && !has_ended)
            refuse(in, data, "the compressed data is damaged: %s", fault);
        if (stream.avail_out > 0 && stream.avail_in > 0)
            refuse(in, data, "more follows the end of the compressed data");
        return room + 1 - stream.avail_out;
    }
#endif
#ifdef HAVE_ZSTD
    size_t length = is_zstd ? ZSTD_decompress(out, room, packed.start, slice_length(packed)) : 0;
    if (ZSTD_isError(length) && ZSTD_getErrorCode(length) != ZSTD_error_dstSize_tooSmall)
        refuse(in, data, "the compressed data is damaged: %s", ZSTD_getErrorName(length));
    if (is_zstd)
        return length;
#endif
    refuse(in, data, "this data needs the %s library, and this collide was built without it",
           is_zstd ? "zstd" : "zlib");
}

void tiled_read_data(task *in, const cJSON *layer, const cJSON *data, const cell_block *block,
                     uint32_t *gids) {
    if (!cJSON_IsString(data)) {
        cells_read_list(in, data, block, gids);
        return;
    }
    bool is_base64 = member_choice(in, layer, "encoding", "csv base64");
    member_choice(in, layer, "compression", "zlib gzip zstd");
    unsigned char *bytes = (unsigned char *)gids;
    size_t room = 4 * cells_in(block);
    size_t length = is_base64 ? unpack(in, data, member_text(layer, "compression"), bytes, room)
                              : 4 * read_csv(in, data, cells_in(block), gids);
    if (length < room && length % 4 != 0)
        refuse(in, data, "has %zu bytes, but each cell takes 4", length);
    cells_check_count(in, data, block, is_base64 && length > room ? SIZE_MAX : length / 4);
    for (size_t i = 0; is_base64 && i < cells_in(block); i++, bytes += 4) /* the lowest byte is first */
        gids[i] = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}
