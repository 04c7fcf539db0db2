/* Reads one shape from a record or an argument, in whichever form it is written. */
#ifndef CLI_INPUT_SHAPE_INPUT_H
#define CLI_INPUT_SHAPE_INPUT_H

#include "input/shape_build.h"
#include "input/shape_json.h"
#include "input/shape_short.h"

/* A line of text that holds one shape. */
bool shape_read_line(reading *in, slice line, shape_input *shape);

/* A short form, WKT, bare numbers, or the text of a JSON object or list. */
bool shape_read_text(reading *in, slice text, shape_input *shape);

/* A word of a line: a short form, WKT or bare numbers, which may be in double quotes. */
bool shape_read_word(reading *in, slice text, shape_input *shape);

/* Whether text is written as a shape that names its type: `{...`, a known type and a colon, or WKT. */
bool shape_is_text(slice text);

/* Whether an argument is written as a shape (such text, bare numbers or `@...`), not as a path. */
bool shape_is_argument(const char *argument);

#endif
