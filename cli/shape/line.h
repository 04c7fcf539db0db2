/* The words of a text line: where each ends, and the text or the id that it holds. */
#ifndef CLI_SHAPE_LINE_H
#define CLI_SHAPE_LINE_H

#include <stdbool.h>

#include "records/reading.h"

/* Cuts the next word off `line`. False at the end, or at a `#` comment. Blanks inside quotes, or beside a
 * short form's own commas, colons and equals signs, do not end a word. */
bool line_next_word(slice *line, slice *next);

/* The word's text, kept in the arena. One in double quotes is read as a JSON string. NULL on failure. */
char *line_read_text(reading *in, slice text);

/* A bare whole number is a number, and anything else a string. */
bool line_read_id(reading *in, slice text, ident *id);

#endif
