#include "formats/tiled_tile.h"

#include <math.h>
#include <stdlib.h>

#include "base/decimal.h"
#include "formats/members.h"

enum {
    GID_MASK = (1 << 28) - 1 /* the four bits above are flips, which leave the box where it is */
};

typedef struct tile_entry {
    double id;
    const cJSON *value;
} tile_entry;

/* A tileset's `tiles`, sorted by id. */
typedef struct tile_index {
    struct tile_index *next;
    const cJSON *tiles;
    tile_entry *entries;
    size_t count;
} tile_index;

static bool read_gid(const cJSON *value, double *gid, problem *why) {
    if (!json_read_number(value, gid, why))
        return false;
    if (*gid < 0 || *gid > UINT32_MAX || *gid != floor(*gid))
        return json_expected(value, "an unsigned 32-bit number", why);
    *gid = (uint32_t)*gid & GID_MASK;
    return true;
}

/* The one with the largest `firstgid` that is not above the gid. A template has just one. */
static const cJSON *tileset_of(const cJSON *owner, double gid, double *first_gid) {
    const cJSON *list = json_member(owner, "tilesets"), *only = json_member(owner, "tileset"), *best = NULL;
    for (const cJSON *tileset = list ? list->child : only; tileset; tileset = list ? tileset->next : NULL) {
        double first;
        problem ignored;
        if (member_number(tileset, "firstgid", &first, &ignored) && first <= gid &&
            (!best || first > *first_gid)) {
            best = tileset;
            *first_gid = first;
        }
    }
    return best;
}

static bool read_anchor(const cJSON *tileset, collide_vec *anchor, problem *why) {
    static const char *const names[3][3] = {
        {"topleft", "top", "topright"}, {"left", "center", "right"}, {"bottomleft", "bottom", "bottomright"}};
    const cJSON *alignment = json_member(tileset, "objectalignment");
    const char *name = member_text(tileset, "objectalignment");
    if (is_absent(alignment) || names_equal(name, "unspecified"))
        return true;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            if (names_equal(name, names[row][column])) {
                *anchor = (collide_vec){column / 2.0, row / 2.0};
                return true;
            }
    json_expected(alignment, "an alignment such as \"bottomleft\"", why);
    return problem_in_key(why, "objectalignment");
}

/* Before version 1.2 `tiles` was an object, keyed by the ids. */
static bool read_entry_id(const cJSON *entry, double *id) {
    problem ignored;
    return entry->string ? decimal_read(slice_of(entry->string), id)
                         : member_number(entry, "id", id, &ignored);
}

static int compare_ids(const void *left, const void *right) {
    const tile_entry *a = left, *b = right;
    return (a->id > b->id) - (a->id < b->id);
}

static const tile_index *index_of(arena *memory, tiled_file *map, const cJSON *tiles) {
    tile_index *index = map->indexes;
    while (index && index->tiles != tiles)
        index = index->next;
    if (index)
        return index;
    index = arena_take(memory, 1, sizeof *index);
    tile_entry *entries = arena_take(memory, (size_t)cJSON_GetArraySize(tiles), sizeof *entries);
    *index = (tile_index){map->indexes, tiles, entries, 0};
    map->indexes = index;
    for (const cJSON *entry = tiles->child; entry; entry = entry->next)
        if (read_entry_id(entry, &index->entries[index->count].id))
            index->entries[index->count++].value = entry;
    qsort(index->entries, index->count, sizeof(tile_entry), compare_ids);
    return index;
}

static const cJSON *entry_of(arena *memory, tiled_file *map, const cJSON *tileset, double id) {
    const cJSON *tiles = json_member(tileset, "tiles");
    if (!tiles)
        return NULL;
    const tile_index *index = index_of(memory, map, tiles);
    const tile_entry *found =
        bsearch(&(tile_entry){id, NULL}, index->entries, index->count, sizeof *found, compare_ids);
    return found ? found->value : NULL;
}

/* In a collection of images each tile has a size of its own: that of its image, or of a part of it. */
static bool read_tile(const cJSON *tileset, tile *found, problem *why) {
    const cJSON *offset = json_member(tileset, "tileoffset"), *entry = found->entry;
    return read_anchor(tileset, &found->anchor, why) &&
           (!offset || json_read_point(offset, &found->offset, why) || problem_in_key(why, "tileoffset")) &&
           member_optional_number(tileset, "tilewidth", &found->size.x, why) &&
           member_optional_number(tileset, "tileheight", &found->size.y, why) &&
           member_optional_number(entry, "imagewidth", &found->size.x, why) &&
           member_optional_number(entry, "imageheight", &found->size.y, why) &&
           member_optional_number(entry, "width", &found->size.x, why) &&
           member_optional_number(entry, "height", &found->size.y, why);
}

bool tiled_find_tile(reading *in, tiled_file *map, const tiled_file *owner, const cJSON *gid, tile *found) {
    double number, first_gid = 0;
    if (!read_gid(gid, &number, &in->why))
        return problem_in_key(&in->why, "gid");
    const cJSON *tileset = tileset_of(owner->root, number, &first_gid);
    if (!tileset) {
        json_refuse(gid, &in->why, "no tileset has tile %.0f", number);
        return problem_in_key(&in->why, "gid");
    }
    const char *name = member_text(tileset, "source");
    if (*name) {
        tiled_file *file = tiled_file_named(in->memory, map, owner, name);
        tileset = file->root;
        if (!tileset && !file->was_warned_of)
            report_warning(in->log, (place){in->where.file, 0}, NULL,
                           "tileset %s %s. Its tiles get the default anchor", file->path, file->fault);
        file->was_warned_of = true;
    }
    found->entry = entry_of(in->memory, map, tileset, number - first_gid);
    if (!tileset || read_tile(tileset, found, &in->why))
        return true;
    in->why.lines_down = json_lines_down(gid);
    return problem_in_key(&in->why, "tileset");
}
