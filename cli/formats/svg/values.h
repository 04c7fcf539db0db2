/* The small grammars of SVG's attributes and of CSS. Each `take` function cuts a piece off the front of
 * `rest`. */
#ifndef CLI_FORMATS_SVG_VALUES_H
#define CLI_FORMATS_SVG_VALUES_H

#include "shape/input.h"

#define MILLIMETRES_PER_PIXEL (25.4 / 96)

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

/* Takes the next number of a list off `rest`, and the separator after it. False if there is none. */
bool svg_take_number(slice *rest, double *number);

/* What relative lengths refer to, in user units, or NaN where the file does not say; and what a refusal
 * names. */
typedef struct length_basis {
    task *in;
    const xml_element *element;
    const char *key;
    collide_vec viewport;
    double font_size, root_font_size;
} length_basis;

typedef enum length_axis {
    ALONG_X,
    ALONG_Y,
    ALONG_DIAGONAL,
} length_axis;

static inline const cJSON *place_of_key(const length_basis *basis) {
    return member(basis->in, &basis->element->place, basis->key);
}

/* "must be WANTED, found TEXT" */
_Noreturn void svg_expected(const length_basis *basis, slice text, const char *wanted);

/* A number with any unit, at CSS's 96 to the inch: all of the text, or the next of a list. The first gives
 * NaN in place of a refusal. */
double svg_length_or_nan(slice text, const length_basis *basis, length_axis axis);
double svg_length(slice text, const length_basis *basis, length_axis axis);
double svg_take_length(slice *rest, const length_basis *basis, length_axis axis);

/* The size on paper of an absolute length; else NaN. Sets *is_measured if the unit is mm, cm or in. */
double svg_millimetres(slice text, bool *is_measured);

/* As an attribute or as CSS writes it. */
collide_affine svg_transform(slice text, const length_basis *basis);
collide_affine svg_transform_function(slice name, slice arguments, const length_basis *basis);
collide_vec svg_transform_origin(slice text, const length_basis *basis);

#endif
