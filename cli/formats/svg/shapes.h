/* The shape of one element. */
#ifndef CLI_FORMATS_SVG_SHAPES_H
#define CLI_FORMATS_SVG_SHAPES_H

#include "formats/svg/css.h"
#include "formats/svg/elements.h"
#include "formats/svg/values.h"
#include "records/reading.h"

/* An element at one place in the drawing: a `use` can put it in many. */
typedef struct placed_element {
    const xml_element *element;
    svg_tag tag;
    css_style style;
    length_basis basis;
    collide_affine map; /* to the root's user units */
} placed_element;

typedef enum svg_outcome {
    SVG_REFUSED,
    SVG_EMPTY, /* it has no size, so no renderer draws it */
    SVG_READ,
} svg_outcome;

/* Leaves *length as it is if the property is not set, or `auto`. Names it on failure, and refuses a size that
 * is negative. */
bool svg_read_property(const placed_element *at, css_property property, double *length, problem *why);

svg_outcome svg_read_shape(reading *in, const placed_element *at, shape_input *shape);

#endif
