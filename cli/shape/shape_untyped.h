/* A record that names no shape type: a page rect, a detection, a row of a table. Its keys tell, or --as. */
#ifndef CLI_SHAPE_SHAPE_UNTYPED_H
#define CLI_SHAPE_SHAPE_UNTYPED_H

#include "records/reading.h"

/* Whether the keys give a whole shape, of the type `as` unless that is NULL. A `type` among them must be a
 * label such as "submit", unless the record is geographic. */
bool shape_has_layout(const cJSON *object, const shape_type *as);

/* Whether its shape is a geometry under a key such as `wkt`, or a longitude and a latitude. */
bool shape_is_geographic(const cJSON *object);

/* Whether it has a layout, or has no type and part of one. */
bool shape_is_untyped(const cJSON *object);

/* Whether such a record may hold one of its numbers under this key, as it may under `xmin` or `lon`. */
bool shape_is_untyped_key(const word *name);

/* Whether its `wkt`, `geometry` or longitude and latitude give the shape whose own keys a record lacks. */
bool shape_is_given_elsewhere(const cJSON *object, const shape_type *type);

/* A label, and keys that would be taken for the shape's, are kept under the extra key "properties". */
bool shape_read_untyped(reading *in, const cJSON *object, shape_input *shape);

#endif
