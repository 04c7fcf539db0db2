/* The small grammars of SVG's attributes and of CSS. Each `take` function cuts a piece off the front of
 * `rest`. On failure, the caller names the attribute. */
#ifndef CLI_FORMATS_SVG_VALUES_H
#define CLI_FORMATS_SVG_VALUES_H

#include "shape/build.h"

/* The next of the words that blanks separate; it is empty at the end. */
slice take_word(slice *rest);

/* Letters, digits, hyphens and underscores; it may be empty. */
slice take_name(slice *rest);

/* What stands before the first of `stops` outside quotes and brackets, trimmed. It takes that stop too. */
slice take_until(slice *rest, const char *stops);

/* `name(arguments)`. False, and nothing is taken, if `rest` starts otherwise. */
bool take_call(slice *rest, slice *name, slice *arguments);

/* What is inside `url(...)`. */
bool take_url(slice *rest, slice *address);

slice unquoted(slice text);

/* Which of the words of `list` it is, in any letter case; or -1. */
int place_among(slice text, const char *list);

static inline bool slices_equal(slice a, slice b) {
    return slice_length(a) == slice_length(b) &&
           (a.start == a.end || memcmp(a.start, b.start, slice_length(a)) == 0);
}

#define MILLIMETRES_PER_PIXEL (25.4 / 96)

/* What relative lengths refer to, in user units. NaN where the file does not say. */
typedef struct length_basis {
    collide_vec viewport;
    double font_size, root_font_size;
} length_basis;

typedef enum length_axis {
    ALONG_X,
    ALONG_Y,
    ALONG_DIAGONAL,
} length_axis;

/* "must be WANTED, found TEXT" */
bool svg_expected(slice text, const char *wanted, problem *why);

/* A number with any unit, at CSS's 96 to the inch. */
bool svg_read_length(slice text, const length_basis *basis, length_axis axis, double *length, problem *why);

/* Takes the next length of a list off `rest`. */
bool svg_take_length(slice *rest, const length_basis *basis, length_axis axis, double *length, problem *why);

/* The size on paper of an absolute length; else NaN. Sets *is_measured if the unit is mm, cm or in. */
double svg_millimetres(slice text, bool *is_measured);

/* Takes the next number of a list off `rest`, and the separator after it. False if there is none. */
bool svg_take_number(slice *rest, double *number);

/* As an attribute or as CSS writes it. */
bool svg_read_transform(slice text, const length_basis *basis, collide_affine *map, problem *why);
bool svg_read_transform_function(slice name, slice arguments, const length_basis *basis, collide_affine *map,
                                 problem *why);
bool svg_read_transform_origin(slice text, const length_basis *basis, collide_vec *origin, problem *why);

#endif
