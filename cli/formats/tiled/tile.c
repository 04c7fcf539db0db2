#include <math.h>

#include "base/decimal.h"
#include "formats/tiled/tiled.h"
#include "shape/build.h"

#define FLIP_HORIZONTAL 0x80000000U
#define FLIP_VERTICAL 0x40000000U
#define FLIP_DIAGONAL 0x20000000U /* on a hexagonal map, a turn by 60 degrees */
#define TURN_120 0x10000000U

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
    static const char *const names[] = {"unspecified", "topleft", "top",        "topright", "left",
                                        "center",      "right",   "bottomleft", "bottom",   "bottomright"};
    size_t choice;
    if (!member_choice(tileset, "objectalignment", names, COUNT_OF(names), &choice, why))
        return false;
    if (choice > 0)
        *anchor = (collide_vec){(double)((choice - 1) % 3) / 2, floor((double)(choice - 1) / 3) / 2};
    return true;
}

/* Before version 1.2 `tiles` was an object, keyed by the ids. */
bool tiled_read_entry_id(const cJSON *entry, double *id) {
    problem ignored;
    return entry->string ? decimal_read(slice_of(entry->string), id)
                         : member_number(entry, "id", id, &ignored);
}

/* A list of tiles is indexed when it is first used, and then has a place under the id -1. */
static const cJSON **place_of_entry(tiled_map *map, const cJSON *tiles, double id) {
    const int64_t key[] = {(int64_t)(intptr_t)tiles, (int64_t)id};
    size_t known = map->entry_numbers.count,
           number = numbering_add(&map->entry_numbers, slice_of_bytes(key, sizeof key));
    if (number == known) {
        map->entries = arena_extend(map->in->memory, map->entries, known, sizeof(cJSON *));
        map->entries[known] = NULL;
    }
    return &map->entries[number];
}

static const cJSON *entry_of(tiled_map *map, const cJSON *tiles, double id) {
    double own;
    if (!tiles)
        return NULL;
    for (const cJSON *entry = *place_of_entry(map, tiles, -1) ? NULL : tiles->child; entry;
         entry = entry->next)
        if (tiled_read_entry_id(entry, &own) && own >= 0 && own <= GID_MASK)
            *place_of_entry(map, tiles, own) = entry;
    *place_of_entry(map, tiles, -1) = tiles;
    return *place_of_entry(map, tiles, id);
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
    return found->tileset || problem_set(&map->in->why, "tileset %s %s", file->path,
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
    if (!names_include(map->in->options.ignored, "collider"))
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
