/* Frames a panel, and maps the plane to its pixels. Renderers work in single precision, so the file holds
 * only pixels, never the shapes' own coordinates. */
#ifndef CLI_SVG_VIEW_H
#define CLI_SVG_VIEW_H

#include "svg/picture.h"

enum {
    ARROW_LENGTH = 24 /* pixels */
};

typedef struct view {
    double width, height; /* in pixels */
    collide_vec centre;
    collide_vec zoom; /* pixels for one unit; negative if the axis is flipped */
} view;

/* With `trim`, the height shrinks to what the panel needs. */
view view_of(const panel *content, double width, double height, bool trim);

collide_vec view_pixel(const view *frame, collide_vec point);
collide_rect view_rect(const view *frame, collide_rect rect);

/* The shape's outline at time t, in pixels. Release it with collide_path_free. */
collide_path view_outline(const view *frame, const drawn_shape *shape, double t);

/* The pixel where the outline starts at t = 0, or the first point of a ray or a line. */
collide_vec view_start(const view *frame, const drawn_shape *shape);

/* The box in pixels around a shape at t = 0. False unless the shape covers its middle. */
bool view_body(const view *frame, const drawn_shape *shape, collide_rect *box);

/* Where the arrow for an answer's normal starts and points, if it has one. */
bool view_arrow(const view *frame, const collide_result *result, collide_vec *from, collide_vec *heading);

#endif
