/* collide_shape_new_tiles */
#include "shape/tile_map.h"
#include "spec/check.h"

static collide_status check_tiles(collide_shape *const *shapes, size_t shape_count, const collide_tile *tiles,
                                  size_t count, collide_error *error) {
    if (!shapes || !tiles || count == 0)
        return reject(error, COLLIDE_INVALID, "tiles", "a tile map needs at least one tile");
    if (count > COLLIDE_MAX_SHAPES)
        return reject(error, COLLIDE_LIMIT, "tiles", "more than the limit of 1,000,000,000 tiles");
    for (size_t i = 0; i < shape_count; i++)
        if (!shapes[i] || shape_is_endless(shapes[i]) || shapes[i]->moves || shape_is_empty(shapes[i]) ||
            shapes[i]->form == FORM_TILES)
            return reject(error, COLLIDE_INVALID, "shapes",
                          "shape %zu must be bounded and still, and neither empty nor a tile map", i + 1);
    collide_status status = COLLIDE_OK;
    for (size_t i = 0; i < count && status == COLLIDE_OK; i++)
        status = tiles[i].shape < shape_count
                     ? spec_check_vector(tiles[i].offset, "tiles", error)
                     : reject(error, COLLIDE_INVALID, "tiles", "tile %zu names no shape", i + 1);
    return status;
}

collide_status collide_shape_new_tiles(collide_shape *const *shapes, size_t shape_count,
                                       const collide_tile *tiles, size_t count, collide_shape **shape,
                                       collide_error *error) {
    collide_status status =
        spec_check_for(&(collide_spec){.kind = COLLIDE_UNION}, COLLIDE_UNION, shape, error);
    if (status == COLLIDE_OK)
        status = check_tiles(shapes, shape_count, tiles, count, error);
    if (status != COLLIDE_OK)
        return status;
    TileMap *map = tile_map_new((const Shape *const *)shapes, shape_count, tiles, count);
    if (!map)
        return reject_no_memory(error);
    *shape = &map->shape;
    return COLLIDE_OK;
}
