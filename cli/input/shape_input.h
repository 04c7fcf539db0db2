/* Reads one shape from a record or an argument, in whichever form it is written. */
#ifndef CLI_INPUT_SHAPE_INPUT_H
#define CLI_INPUT_SHAPE_INPUT_H

#include "input/shape_build.h"
#include "input/shape_json.h"
#include "input/shape_short.h"

/* Any record that holds one shape; refuses a RECORD_BAD or a RECORD_STRAY. Sets in->where. */
bool shape_read_record(reading *in, const record *source, shape_input *shape);

/* A shape that is written as text and not as JSON. */
bool shape_read_text(reading *in, slice text, shape_input *shape);

/* See formats/shape_file.h. */
bool shape_read_argument(reading *in, const char *argument, shape_input *shape);

/* Whether an argument is written as a shape (`@...`, `{...`, or a known type and a colon), not as a path. */
bool shape_is_argument(const char *argument);

/* collide_shape_init, or collide_shape_new if `storage` is NULL. NULL and the reason on failure. */
collide_shape *shape_build(const collide_spec *spec, collide_storage *storage, problem *why);

#endif
