/* The parts of a geometry of WKT or GeoJSON, as they are found, with collections flattened. */
#ifndef CLI_SHAPE_GEOMETRY_H
#define CLI_SHAPE_GEOMETRY_H

#include "base/description.h"

/* All zeros is none. */
typedef struct geometry_parts {
    shape_input *items;
    size_t count;
} geometry_parts;

/* The new part is all zeros. */
static inline shape_input *geometry_add_part(arena *memory, geometry_parts *parts) {
    parts->items = arena_extend(memory, parts->items, parts->count, sizeof *parts->items);
    parts->items[parts->count] = (shape_input){0};
    return &parts->items[parts->count++];
}

/* The only part, or else a union marked `is_multi`. */
static inline shape_input geometry_of_parts(const geometry_parts *parts) {
    if (parts->count == 1)
        return parts->items[0];
    return (shape_input){
        .spec.kind = COLLIDE_UNION, .parts = parts->items, .part_count = parts->count, .is_multi = true};
}

/* The first ring is the shell. */
static inline collide_spec geometry_polygon(const collide_ring *rings, size_t count) {
    collide_spec spec = collide_spec_polygon(rings[0].points, rings[0].count);
    spec.holes = rings + 1;
    spec.hole_count = count - 1;
    return spec;
}

#endif
