/* The geometries of Simple Features, in their two spellings: WKT, with the arcs of SQL/MM and the SRID of
 * PostGIS, and GeoJSON (RFC 7946). */
#ifndef CLI_SHAPE_GEOMETRY_H
#define CLI_SHAPE_GEOMETRY_H

#include "records/reading.h"

/* The whole of `text`, which may end in a `#` comment. Z and M are ignored. */
bool shape_read_wkt(reading *in, slice text, shape_input *shape);

#define GEOJSON_POSE_ADVICE                                                                                  \
    "GeoJSON has none, so put it beside the whole, as in {\"geometry\":...,\"move\":...}"

/* A geometry, a feature with its id and its properties, a collection of features, or null. */
bool shape_read_geojson(reading *in, const cJSON *value, shape_input *shape);

/* The parts found so far, with collections flattened. All zeros is none. */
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
