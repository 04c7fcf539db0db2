/* GeoJSON (RFC 7946) as one shape. */
#ifndef CLI_SHAPE_GEOJSON_H
#define CLI_SHAPE_GEOJSON_H

#include "records/reading.h"

#define GEOJSON_POSE_ADVICE                                                                                  \
    "GeoJSON has none, so put it beside the whole, as in {\"geometry\":...,\"move\":...}"

/* A geometry, a feature with its id and its properties, a collection of features, or null. */
bool shape_read_geojson(reading *in, const cJSON *value, shape_input *shape);

#endif
