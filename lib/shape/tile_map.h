/* A tile map: copies of a few shapes, under a packed tree of boxes. It stores no outline, as that of a
 * million scattered tiles would take seconds to make. pair/tile_pair.c merges the tiles that a test needs. */
#ifndef COLLIDE_SHAPE_TILE_MAP_H
#define COLLIDE_SHAPE_TILE_MAP_H

#include "shape/shape.h"

enum {
    TILE_FANOUT = 8,
    MAX_TILE_LEVELS = 11 /* enough for COLLIDE_MAX_SHAPES */
};

/* Level 0 is the tiles, in Hilbert order. Node i of a higher level holds the nodes from i * TILE_FANOUT on of
 * the level below, and the top level has one. */
typedef struct TileMap {
    Shape shape;
    Shape *shapes;
    size_t shape_count;
    collide_tile *tiles;
    Aabb *boxes[MAX_TILE_LEVELS]; /* none for level 0 */
    size_t counts[MAX_TILE_LEVELS];
    int top;
    size_t solid_tile; /* one that is solid, if any is */
} TileMap;

/* Copies both lists. NULL if memory ran out. */
TileMap *tile_map_new(const Shape *const *shapes, size_t shape_count, const collide_tile *tiles,
                      size_t count);

void tile_map_free(TileMap *map);

static inline Aabb tile_map_box(const TileMap *map, int level, size_t index) {
    if (level > 0)
        return map->boxes[level][index];
    return aabb_shift(map->shapes[map->tiles[index].shape].bounds, map->tiles[index].offset);
}

/* The node after a node's last child. */
static inline size_t tile_map_children_end(const TileMap *map, int level, size_t index) {
    size_t end = (index + 1) * TILE_FANOUT;
    return end < map->counts[level - 1] ? end : map->counts[level - 1];
}

/* One tile in its place, at the scale of the map. It needs no freeing. */
Shape tile_map_tile(const TileMap *map, size_t index);

#endif
