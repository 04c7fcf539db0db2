/* GeoJSON (RFC 7946) in planar coordinates: one walk over a feature's parts, for a scene and for a single
 * shape. */
#ifndef CLI_SHAPE_SHAPE_GEOJSON_H
#define CLI_SHAPE_SHAPE_GEOJSON_H

#include "records/reading.h"

/* A geometry, a feature or a collection of features. We have a `point` and a `polygon` too: beside their own
 * keys, `coordinates` count only if the type is spelt as GeoJSON must spell it. */
bool geojson_is_shape(const cJSON *object);

/* A feature gives its id, and its properties as the extra key "properties". */
bool shape_read_geojson(reading *in, const cJSON *object, shape_input *shape);

typedef struct geojson_walk {
    reading *in;
    void (*add)(struct geojson_walk *walk, const collide_spec *part, const cJSON *coordinates,
                const json_step *path);
    /* Takes the fault in in->why, and says whether to go on with the other parts. */
    bool (*refuse)(struct geojson_walk *walk, const json_step *path);
    ident id; /* of the feature; the walk sets it */
} geojson_walk;

/* Also takes a bare geometry. One that is null or empty has no parts. False if `refuse` has ended the walk.
 */
bool geojson_walk_feature(geojson_walk *walk, const cJSON *feature, const json_step *path);

#endif
