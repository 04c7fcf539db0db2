#include "formats/tiled/tiled.h"

#define FLIP_HORIZONTAL 0x80000000U
#define FLIP_VERTICAL 0x40000000U
#define FLIP_DIAGONAL 0x20000000U /* on a hexagonal map, a turn by 60 degrees */
#define TURN_120 0x10000000U

/* The one with the largest `firstgid` that is not above the gid. A template has just one. */
static const cJSON *tileset_of(const cJSON *giver, double gid) {
    const cJSON *list = json_member(giver, "tilesets"), *best = NULL;
    for (const cJSON *tileset = list ? list->child : json_member(giver, "tileset"); tileset;
         tileset = list ? tileset->next : NULL) {
        double first = number_or_nan(json_member(tileset, "firstgid"));
        best = first <= gid && !(first <= number_or_nan(json_member(best, "firstgid"))) ? tileset : best;
    }
    return best;
}

/* Before version 1.2 `tiles` was an object, keyed by the ids. */
double tiled_entry_id(const cJSON *item) {
    return item->string ? value_number((ident){item->string, true}) : number_or_nan(json_member(item, "id"));
}

/* A list of tiles is indexed when it is first used. */
static const cJSON *entry_of(tiled_map *map, const cJSON *tiles, double id) {
    entry *list = dictionary_add(map->in->memory, &map->entries, BYTES_OF(tiles));
    if (!list->value) {
        list->value = ZEROS(map->in->memory, dictionary, 1);
        for (cJSON *item = tiles ? tiles->child : NULL; item; item = item->next)
            dictionary_add(map->in->memory, list->value,
                           slice_of_bytes(&(double){tiled_entry_id(item)}, sizeof id))
                ->value = item;
    }
    const entry *found = dictionary_find(list->value, BYTES_OF(id));
    return found ? found->value : NULL;
}

/* In a collection of images each tile has a size of its own: that of its image, or of a part of it. */
static void read_tile(task *in, tile *found) {
    const cJSON *tileset = found->tileset, *offset = json_member(tileset, "tileoffset"), *own = found->entry;
    int anchor =
        member_choice(in, tileset, "objectalignment",
                      "unspecified topleft top topright left center right bottomleft bottom bottomright") -
        1;
    found->anchor = anchor < 0 ? found->anchor : (collide_vec){anchor % 3 / 2.0, floor(anchor / 3.0) / 2};
    found->offset = offset ? json_point(in, offset) : found->offset;
    found->size.x = member_number_or(
        in, own, "width",
        member_number_or(in, own, "imagewidth", member_number_or(in, tileset, "tilewidth", 0)));
    found->size.y = member_number_or(
        in, own, "height",
        member_number_or(in, own, "imageheight", member_number_or(in, tileset, "tileheight", 0)));
}

void tiled_find_tile(tiled_map *map, const cJSON *at, side_file *giver, uint32_t gid, tile *found) {
    double number = gid & GID_MASK;
    *found = (tile){gid, .anchor = {map->screen.kind == ISOMETRIC ? 0.5 : 0, 1}, .file = giver,
                    .tileset = tileset_of(giver->root, number)};
    map->unread = NULL;
    if (!found->tileset)
        refuse(map->in, at, "no tileset has tile %.0f", number);
    found->id = number - number_or_nan(json_member(found->tileset, "firstgid"));
    if (*member_text(found->tileset, "source")) {
        side_file *file = found->file =
            side_file_named(&map->level, giver->path, member_text(found->tileset, "source"));
        map->unread = json_member(file->root, "tilewidth") || json_member(file->root, "tiles") ? NULL : file;
        if (map->unread)
            refuse(map->in, at, "tileset %s %s", file->path, file->root ? "is no tileset" : file->fault);
        found->tileset = file->root;
    }
    found->entry = entry_of(map, json_member(found->tileset, "tiles"), found->id);
    const cJSON *colliders = json_member(json_member(found->entry, "objectgroup"), "objects");
    found->colliders =
        first_child(colliders) && !names_include(map->in->given->ignored, "collider") ? colliders : NULL;
    found->old_properties = entry_of(map, json_member(found->tileset, "tileproperties"), found->id);
    read_tile(map->in, found);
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

void tiled_report_once(tiled_map *map) {
    if (map->unread) {
        map->in->why.was_reported = map->unread->was_reported;
        map->unread->was_reported = true;
    }
}
