/* The short form of a shape, TYPE:NUMBER,NUMBER,...[:KEY=VALUE]..., and the words of a line of text. */
#ifndef CLI_SHAPE_SHORT_H
#define CLI_SHAPE_SHORT_H

#include "records/reading.h"

bool shape_read_short(reading *in, slice text, shape_input *shape);

/* Gives the shape the values or the points of this type. */
bool shape_take_numbers(reading *in, const shape_type *type, slice list, shape_input *shape);

/* Cuts the next word off `line`. False at the end, or at a `#` comment. Blanks inside quotes or WKT, or
 * beside a short form's own commas, colons and equals signs, do not end a word. */
bool line_next_word(slice *line, slice *next);

/* A bare whole number is a number, and anything else a string. */
bool line_read_id(reading *in, slice text, ident *id);

#endif
