/* Reads one shape from a record or an argument, in whichever form it is written. */
#ifndef CLI_SHAPE_READ_H
#define CLI_SHAPE_READ_H

#include "shape/build.h"
#include "shape/record_form.h"

/* Ours, GeoJSON, a record without a type, a list of numbers, or a string that holds any of them. */
bool shape_read_json(reading *in, const cJSON *value, shape_input *shape);

/* The same for an object whose form is known. */
bool shape_read_form(reading *in, const record_form *form, shape_input *shape);

/* A short form, WKT, bare numbers, or the text of any JSON value. */
bool shape_read_text(reading *in, slice text, shape_input *shape);

/* A line of text that holds one shape. */
bool shape_read_line(reading *in, slice line, shape_input *shape);

/* Whether an argument is written as a shape (shape_is_text, bare numbers or `@...`), not as a path. */
bool shape_is_argument(const char *argument);

#endif
