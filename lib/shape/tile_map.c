#include "shape/tile_map.h"

#include "math/hilbert_order.h"
#include "shape/outline.h"

#include <stdlib.h>

static bool copy_shapes(TileMap *map, const Shape *const *shapes, size_t count) {
    map->shapes = allocate_array(count, sizeof *map->shapes);
    for (; map->shapes && map->shape_count < count; map->shape_count++) {
        Shape copy = *shapes[map->shape_count];
        if (shape_has_poly(&copy)) {
            Outline *outline = outline_turned(copy.as.poly.outline, copy.as.poly.pose, copy.scale);
            if (!outline)
                return false;
            copy = shape_of_outline(outline);
        }
        copy.pivot = vec(0, 0); /* so that an offset is added to each point as it stands */
        copy.is_wheel = false;
        map->shapes[map->shape_count] = copy;
    }
    return map->shapes != NULL;
}

static bool sort_tiles(TileMap *map, const collide_tile *tiles, size_t count) {
    Aabb *boxes = allocate_array(count, sizeof *boxes), centres = aabb_empty();
    Ranked *ranks = allocate_array(count, 2 * sizeof *ranks);
    map->tiles = allocate_array(count, sizeof *map->tiles);
    bool has_room = boxes && ranks && map->tiles;
    if (has_room) {
        for (uint32_t i = 0; i < count; i++) {
            boxes[i] = aabb_shift(map->shapes[tiles[i].shape].bounds, tiles[i].offset);
            centres = aabb_with(centres, aabb_centre(boxes[i]));
            ranks[i] = (Ranked){0, 2 * i};
        }
        order_by_hilbert(ranks, count, &(HilbertInput){boxes, centres, ranks + count});
        for (size_t i = 0; i < count; i++)
            map->tiles[i] = tiles[ranks[i].tag / 2];
        map->counts[0] = count;
    }
    free(boxes);
    free(ranks);
    return has_room;
}

static bool add_level(TileMap *map) {
    int level = ++map->top;
    map->counts[level] = (map->counts[level - 1] + TILE_FANOUT - 1) / TILE_FANOUT;
    Aabb *boxes = map->boxes[level] = allocate_array(map->counts[level], sizeof *boxes);
    for (size_t i = 0; boxes && i < map->counts[level]; i++) {
        boxes[i] = aabb_empty();
        for (size_t child = i * TILE_FANOUT; child < tile_map_children_end(map, level, i); child++)
            boxes[i] = aabb_union(boxes[i], tile_map_box(map, level - 1, child));
    }
    return boxes != NULL;
}

TileMap *tile_map_new(const Shape *const *shapes, size_t shape_count, const collide_tile *tiles,
                      size_t count) {
    TileMap *map = calloc(1, sizeof *map);
    if (!map)
        return NULL;
    bool has_room = copy_shapes(map, shapes, shape_count) && sort_tiles(map, tiles, count);
    while (has_room && map->counts[map->top] > 1)
        has_room = add_level(map);
    if (!has_room) {
        tile_map_free(map);
        return NULL;
    }
    Aabb bounds = tile_map_box(map, map->top, 0);
    map->shape = (Shape){.form = FORM_TILES,
                         .bounds = bounds,
                         .scale = aabb_scale(bounds),
                         .as.tiles.map = map,
                         .pivot = aabb_centre(bounds)};
    while (map->solid_tile < count && !shape_is_solid(&map->shapes[map->tiles[map->solid_tile].shape]))
        map->solid_tile++;
    map->shape.as.tiles.is_solid = map->solid_tile < count;
    return map;
}

void tile_map_free(TileMap *map) {
    for (size_t i = 0; i < map->shape_count; i++)
        shape_release(&map->shapes[i]);
    for (int level = 1; level <= map->top; level++)
        free(map->boxes[level]);
    free(map->shapes);
    free(map->tiles);
    free(map);
}

Shape tile_map_tile(const TileMap *map, size_t index) {
    Shape carried = map->shapes[map->tiles[index].shape];
    carried.move = map->tiles[index].offset;
    Shape tile = shape_from_time(&carried, 1);
    tile.scale = map->shape.scale;
    return tile;
}
