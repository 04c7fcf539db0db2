#include <math.h>
#include <stdlib.h>

#include "base/decimal.h"
#include "formats/tiled/tiled.h"
#include "shape/build.h"

#define FLIP_HORIZONTAL 0x80000000U
#define FLIP_VERTICAL 0x40000000U
#define FLIP_DIAGONAL 0x20000000U /* on a hexagonal map, a turn by 60 degrees */
#define TURN_120 0x10000000U

typedef struct tile_entry {
    double id;
    const cJSON *value;
} tile_entry;

/* A tileset's `tiles` or `tileproperties`, sorted by id. */
typedef struct tile_index {
    struct tile_index *next;
    const cJSON *tiles;
    tile_entry *entries;
    size_t count;
} tile_index;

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
    return member_expected(tileset, "objectalignment", "an alignment such as \"bottomleft\"", why);
}

/* Before version 1.2 `tiles` was an object, keyed by the ids. */
bool tiled_read_entry_id(const cJSON *entry, double *id) {
    problem ignored;
    return entry->string ? decimal_read(slice_of(entry->string), id)
                         : member_number(entry, "id", id, &ignored);
}

static int compare_ids(const void *left, const void *right) {
    const tile_entry *a = left, *b = right;
    return (a->id > b->id) - (a->id < b->id);
}

static const tile_index *index_of(tiled_map *map, const cJSON *tiles) {
    arena *memory = map->in->memory;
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
        if (tiled_read_entry_id(entry, &index->entries[index->count].id))
            index->entries[index->count++].value = entry;
    qsort(index->entries, index->count, sizeof(tile_entry), compare_ids);
    return index;
}

static const cJSON *entry_of(tiled_map *map, const cJSON *tiles, double id) {
    if (!tiles)
        return NULL;
    const tile_index *index = index_of(map, tiles);
    const tile_entry *found =
        bsearch(&(tile_entry){id, NULL}, index->entries, index->count, sizeof *found, compare_ids);
    return found ? found->value : NULL;
}

/* In a collection of images each tile has a size of its own: that of its image, or of a part of it. */
static bool read_tile(tile *found, problem *why) {
    const cJSON *tileset = found->tileset, *offset = json_member(tileset, "tileoffset"),
                *entry = found->entry;
    return read_anchor(tileset, &found->anchor, why) &&
           (!offset || json_read_point(offset, &found->offset, why) || problem_in_key(why, "tileoffset")) &&
           member_optional_number(tileset, "tilewidth", &found->size.x, why) &&
           member_optional_number(tileset, "tileheight", &found->size.y, why) &&
           member_optional_number(entry, "imagewidth", &found->size.x, why) &&
           member_optional_number(entry, "imageheight", &found->size.y, why) &&
           member_optional_number(entry, "width", &found->size.x, why) &&
           member_optional_number(entry, "height", &found->size.y, why);
}

static bool open_tileset(tiled_map *map, const char *name, tile *found) {
    side_file *file = found->file = side_file_named(map->in, &map->file, found->file, name);
    found->is_unknown = !json_member(file->root, "tilewidth") && !json_member(file->root, "tiles");
    found->tileset = found->is_unknown ? NULL : file->root;
    if (found->tileset)
        return true;
    return problem_set(&map->in->why, "tileset %s %s", file->path,
                       file->root ? "is no tileset" : file->fault);
}

bool tiled_find_tile(tiled_map *map, side_file *owner, uint32_t gid, tile *found) {
    problem *why = &map->in->why;
    double number = gid & GID_MASK, first_gid = 0;
    *found = (tile){.gid = gid, .anchor = {map->screen.kind == ISOMETRIC ? 0.5 : 0, 1}, .file = owner};
    found->tileset = tileset_of(owner->root, number, &first_gid);
    if (!found->tileset)
        return problem_set(why, "no tileset has tile %.0f", number);
    const char *name = member_text(found->tileset, "source");
    if (*name && !open_tileset(map, name, found))
        return false;
    found->id = number - first_gid;
    found->entry = entry_of(map, json_member(found->tileset, "tiles"), found->id);
    if (!level_lists_key(map->in->options.ignored, "collider"))
        found->collider = member_first(json_member(found->entry, "objectgroup"), "objects");
    found->old_properties = entry_of(map, json_member(found->tileset, "tileproperties"), found->id);
    return read_tile(found, why) || problem_in_key(why, "tileset");
}

bool tiled_check_tile(const tile *found, problem *why) {
    double count = INFINITY;
    if (!member_optional_number(found->tileset, "tilecount", &count, why))
        return problem_in_key(why, "tileset");
    bool is_uncounted = count == 0 && json_member(found->tileset, "image"); /* saved while that was missing */
    return found->entry || found->id < count || is_uncounted ||
           problem_set(why, "no tileset has tile %lu", (unsigned long)(found->gid & GID_MASK));
}

/* The image is scaled, flipped and turned about its centre. The offset is scaled, but not flipped. */
collide_affine tiled_image_map(const tile *shown, collide_vec box, orientation kind) {
    collide_vec scale = {box.x / shown->size.x, box.y / shown->size.y};
    if (member_is(shown->tileset, "fillmode", "preserve-aspect-fit"))
        scale.x = scale.y = fmin(scale.x, scale.y);
    collide_affine map = {scale.x, 0, 0, scale.y, -scale.x * shown->size.x / 2, -scale.y * shown->size.y / 2};
    if (shown->gid & FLIP_DIAGONAL && kind != HEXAGONAL) {
        map = collide_affine_compose((collide_affine){.b = 1, .c = 1}, map);
        box = (collide_vec){box.y, box.x};
    }
    collide_affine flips = {.a = shown->gid & FLIP_HORIZONTAL ? -1 : 1,
                            .d = shown->gid & FLIP_VERTICAL ? -1 : 1};
    map = collide_affine_compose(flips, map);
    if (kind == HEXAGONAL) {
        double angle = (shown->gid & FLIP_DIAGONAL ? 60 : 0) + (shown->gid & TURN_120 ? 120 : 0);
        map = collide_affine_compose(collide_affine_rotation(angle, (collide_vec){0, 0}), map);
    }
    collide_vec centre = {box.x / 2 + shown->offset.x * scale.x, -box.y / 2 + shown->offset.y * scale.y};
    return collide_affine_compose(translation(centre), map);
}

void tiled_report_once(tiled_map *map, const tile *found) {
    if (found->is_unknown) {
        map->in->why.was_reported = found->file->was_reported;
        found->file->was_reported = true;
    }
}
