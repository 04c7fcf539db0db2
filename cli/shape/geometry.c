#include "shape/geometry.h"

#include "base/fatal.h"

static const geometry_type geometry_types[] = {
    {"Point", COLLIDE_POINT, false},
    {"MultiPoint", COLLIDE_POINT, true},
    {"LineString", COLLIDE_POLYLINE, false},
    {"MultiLineString", COLLIDE_POLYLINE, true},
    {"Polygon", COLLIDE_POLYGON, false},
    {"MultiPolygon", COLLIDE_POLYGON, true},
    {"GeometryCollection", COLLIDE_UNION, true},
};

const geometry_type *geometry_type_named(slice name) {
    for (const geometry_type *type = geometry_types; type < geometry_types + COUNT_OF(geometry_types); type++)
        if (slice_is_name(name, type->name))
            return type;
    return NULL;
}

collide_spec geometry_polygon(const collide_ring *rings, size_t count) {
    collide_spec spec = collide_spec_polygon(rings[0].points, rings[0].count);
    spec.holes = rings + 1;
    spec.hole_count = count - 1;
    return spec;
}

shape_input *geometry_add_part(arena *memory, geometry_parts *parts) {
    parts->items = arena_extend(memory, parts->items, parts->count, sizeof *parts->items);
    parts->items[parts->count] = (shape_input){0};
    return &parts->items[parts->count++];
}

shape_input geometry_of_parts(const geometry_parts *parts) {
    if (parts->count == 1)
        return parts->items[0];
    shape_input whole = shape_union_of(parts->items, parts->count);
    whole.is_multi = true;
    return whole;
}
