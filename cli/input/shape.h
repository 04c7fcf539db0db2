/* Reads one shape, in short form or as JSON. */
#ifndef CLI_INPUT_SHAPE_H
#define CLI_INPUT_SHAPE_H

#include <stdbool.h>

#include "base/arena.h"
#include "base/ident.h"
#include "base/problem.h"
#include "base/report.h"
#include "collide.h"
#include "input/json.h"
#include "input/records.h"

/* Everything it points to lives in the arena of the `reading`, or in the tree it was read from. */
typedef struct shape_input {
    collide_spec spec;
    ident id;
    const cJSON *extras; /* an object of the shape's other keys, or NULL; the short form gives strings */
} shape_input;

/* What the readers of one record share. */
typedef struct reading {
    arena *memory;
    report *log; /* gets the warnings */
    place where; /* the start of the record */
    problem why; /* set when a reader returns false */
} reading;

/* After a failure, `id` is still set if it could be read. */

/* An object with a "type", or a string in short form. */
bool shape_read_json(reading *in, const cJSON *value, shape_input *shape);

/* An object read as a shape of this kind, whatever its "type" says, and also without one. */
bool shape_read_json_as(reading *in, const cJSON *object, collide_kind kind, shape_input *shape);

bool shape_read_short(reading *in, slice text, shape_input *shape);

/* Any record that holds one shape; refuses a RECORD_BAD or a RECORD_STRAY. Sets in->where. */
bool shape_read_record(reading *in, const record *source, shape_input *shape);

/* A short form, the text of a JSON object, or @path. Sets in->where: the file and line, or nowhere. */
bool shape_read_argument(reading *in, const char *argument, shape_input *shape);

/* Whether an argument is written as a shape (`@...`, `{...`, or a known type and a colon), not as a path. */
bool shape_is_argument(const char *argument);

/* Whether text starts with a known type and a colon. */
bool shape_starts_with_type(slice text);

/* Whether the readers would use a key, or warn of it, in a shape of any type. */
bool shape_key_is_known(const char *key);

/* collide_shape_init, or collide_shape_new if `storage` is NULL. NULL and the reason on failure. */
collide_shape *shape_build(const collide_spec *spec, collide_storage *storage, problem *why);

#endif
