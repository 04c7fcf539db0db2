/* The small grammars of SVG's attributes. On failure each leaves it to the caller to name the attribute. */
#ifndef CLI_FORMATS_SVG_VALUES_H
#define CLI_FORMATS_SVG_VALUES_H

#include "base/messages.h"
#include "base/text.h"
#include "collide.h"
#include "formats/svg/syntax.h"
#include "shape/build.h"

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

bool svg_read_view_box(slice text, collide_rect *box, problem *why);

/* The map that fits `box` into `viewport`, by the value of preserveAspectRatio, which may be empty. */
bool svg_fit_view_box(slice aspect, collide_rect box, collide_rect viewport, collide_affine *map,
                      problem *why);

#endif
