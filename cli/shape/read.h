/* Reads one shape from a record or an argument, in whichever form it is written. */
#ifndef CLI_SHAPE_READ_H
#define CLI_SHAPE_READ_H

#include "shape/build.h"
#include "shape/shape_json.h"
#include "shape/shape_keys.h"
#include "shape/shape_path.h"
#include "shape/shape_short.h"

/* A line of text that holds one shape. */
bool shape_read_line(reading *in, slice line, shape_input *shape);

/* A short form, WKT, bare numbers, or the text of a JSON object or list. */
bool shape_read_text(reading *in, slice text, shape_input *shape);

/* One of the shape's other keys, or its `part`; or NULL. An exact spelling wins over another letter case. */
const cJSON *shape_value(const shape_input *shape, const char *key);

/* Takes `part` out of the keys, and the members of "properties" into them. */
void shape_settle_keys(arena *memory, shape_input *shape);

/* A word of a line: a short form, WKT or bare numbers, which may be in double quotes. */
bool shape_read_word(reading *in, slice text, shape_input *shape);

/* Whether text is written as a shape that names its type: `{...`, a known type and a colon, or WKT. */
bool shape_is_text(slice text);

/* Whether an argument is written as a shape (such text, bare numbers or `@...`), not as a path. */
bool shape_is_argument(const char *argument);

#endif
