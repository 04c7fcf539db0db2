/* The words of a text line: ids and shapes in short form. */
#ifndef CLI_INPUT_LINE_H
#define CLI_INPUT_LINE_H

#include <stdbool.h>

#include "input/shape.h"

/* Cuts the next word off `line`. False at the end, or at a `#` comment. Blanks inside quotes, or beside a
 * short form's own commas, colons and equals signs, do not end a word. */
bool line_next_word(slice *line, slice *next);

/* Where the JSON string that `text` starts with ends, or text.end if it does not. */
const char *line_skip_quoted(slice text);

/* The word's text, kept in the arena. One in double quotes is read as a JSON string. NULL on failure. */
char *line_read_text(reading *in, slice text);

/* A bare whole number is a number, and anything else a string. */
bool line_read_id(reading *in, slice text, ident *id);

/* A short form, bare or in double quotes. */
bool line_read_shape(reading *in, slice text, shape_input *shape);

#endif
