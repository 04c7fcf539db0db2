/* GeoJSON (RFC 7946) as one shape, in planar coordinates; and the pieces that a scene's reader shares. */
#ifndef CLI_INPUT_SHAPE_GEOJSON_H
#define CLI_INPUT_SHAPE_GEOJSON_H

#include "input/geometry.h"
#include "input/reading.h"

/* A geometry, a feature or a collection of features. We have a `point` and a `polygon` too: beside their own
 * keys, `coordinates` count only if the type is spelt as GeoJSON must spell it. */
bool geojson_is_shape(const cJSON *object);

/* A feature gives its id, and its properties as the extra key "properties". */
bool shape_read_geojson(reading *in, const cJSON *object, shape_input *shape);

/* NULL unless it is a geometry. */
const geometry_type *geojson_type_of(const cJSON *object);

static inline const char *geojson_contents_key(const geometry_type *type) {
    return type && type->kind == COLLIDE_UNION ? "geometries" : "coordinates";
}

/* Our keys `angle`, `pivot`, `move` and `spin` do not apply in GeoJSON. */
void geojson_warn_of_pose(reading *in, const cJSON *object);

/* Refuses a value that has no geojson_type_of. */
bool geojson_refuse_geometry(const cJSON *value, problem *why);

/* The next two take the coordinates of one part. An empty one, `[]` or `[[]]`, has no shape. */
bool geojson_is_empty(const cJSON *coordinates);
bool geojson_read_coordinates(reading *in, const cJSON *coordinates, collide_kind kind, collide_spec *spec);

/* The feature's id, or else the one among its properties, where many writers leave it. Names the key. */
bool geojson_read_id(reading *in, const cJSON *feature, ident *id);

#endif
