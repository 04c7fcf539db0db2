/* A shape as a JSON value. */
#ifndef CLI_SHAPE_SHAPE_JSON_H
#define CLI_SHAPE_SHAPE_JSON_H

#include "records/reading.h"

/* Any one shape: ours, GeoJSON, a record without a type, a list of numbers, or a string that holds one. */
bool shape_read_json(reading *in, const cJSON *value, shape_input *shape);

/* An object read as a shape of this kind, whatever its "type" says, and also without one. */
bool shape_read_json_as(reading *in, const cJSON *object, collide_kind kind, shape_input *shape);

/* Only the keys that every shape has, and the extras. */
bool shape_read_json_common(reading *in, const cJSON *object, collide_kind kind, shape_input *shape);

#endif
