/* Where an element lies and what outline it has: its lengths, transforms, viewports and page. */
#ifndef CLI_FORMATS_SVG_GEOMETRY_H
#define CLI_FORMATS_SVG_GEOMETRY_H

#include "formats/svg/elements.h"
#include "formats/svg/properties.h"

/* An element at one place in the drawing: a `use` can put it in many. */
typedef struct placed_element {
    const xml_element *element;
    svg_tag tag;
    css_style style;
    collide_vec viewport;             /* what percentages refer to; NaN where the file does not say */
    collide_affine map;               /* to the units that the drawing is read in */
    const struct placed_element *use; /* the innermost that it is a copy for, or NULL */
} placed_element;

typedef struct page {
    bool is_measured;   /* the root is sized in mm, cm or in */
    double millimetres; /* of a unit that the drawing is read in; 0 if it has no size */
    double side;        /* the longer one, in those units; or NaN */
} page;

length_basis svg_basis(const placed_element *at);

/* These three leave a length as it is if it is not given, and name it on failure. The last two refuse a size
 * that is negative. */
bool svg_read_attribute(const placed_element *at, const char *name, length_axis axis, double *length,
                        problem *why);
bool svg_read_property(const placed_element *at, css_property property, double *length, problem *why);
bool svg_read_box(const placed_element *at, collide_rect *box, problem *why);

/* Whether it has any of translate, rotate, scale and transform. */
bool svg_is_transformed(const css_style *style);

/* Applies those four, about the origin in `box`, which is the one that transform-box names. */
bool svg_apply_transforms(placed_element *at, collide_rect box, problem *why);

/* For a nested `svg` or a `symbol`. The size of `use`, which may be NULL, overrides its own. *viewport is in
 * the coordinates that it had before. One of no size leaves the map flat. */
bool svg_enter_viewport(placed_element *at, const placed_element *use, collide_rect *viewport, problem *why);

/* Scales the root's user units to those that the options ask for. The origin stays. */
bool svg_enter_page(placed_element *root, const reading_options *options, page *paper, problem *why);

/* In the element's own coordinates. It has the path that SVG defines for it, which is empty if it has no
 * size. Its `spec` is a plain kind where that is the same when filled, since those are the quickest to test
 * and to read back. */
bool svg_read_figure(reading *in, const placed_element *at, shape_input *figure);

#endif
