/* The geometry types of Simple Features, which WKT and GeoJSON both spell. */
#ifndef CLI_SHAPE_GEOMETRY_H
#define CLI_SHAPE_GEOMETRY_H

#include "base/description.h"
#include "base/text.h"

typedef struct geometry_type {
    const char *name;
    collide_kind kind; /* of each part; COLLIDE_UNION for a collection, whose parts name their own types */
    bool is_multi;
} geometry_type;

/* In any letter case. NULL if there is none. */
const geometry_type *geometry_type_named(slice name);

/* The first ring is the shell. */
collide_spec geometry_polygon(const collide_ring *rings, size_t count);

/* The parts found so far, with collections flattened. All zeros is none. */
typedef struct geometry_parts {
    shape_input *items;
    size_t count;
} geometry_parts;

/* The new part is all zeros. */
shape_input *geometry_add_part(arena *memory, geometry_parts *parts);

/* The only part, or else a union marked `is_multi`. */
shape_input geometry_of_parts(const geometry_parts *parts);

#endif
