/* Frames a panel, and maps the plane to its pixels. Renderers work in single precision, so the file holds
 * only pixels, never the shapes' own coordinates. */
#ifndef CLI_PICTURE_VIEW_H
#define CLI_PICTURE_VIEW_H

#include "picture/canvas.h"

typedef struct view {
    double width, height; /* in pixels */
    collide_vec centre;
    collide_vec zoom; /* pixels for one unit; negative if the axis is flipped */
} view;

/* With `trim`, the size shrinks to what the panel needs. */
view view_of(const panel *content, double width, double height, bool trim);

collide_vec view_pixel(const view *frame, collide_vec point);
collide_vec view_point(const view *frame, collide_vec pixel);
collide_rect view_rect(const view *frame, collide_rect rect);

/* Takes a path from the plane to pixels. */
void view_map(const view *frame, collide_path *path);

/* The shape's outline at time t, in pixels. Release it with collide_path_free. */
collide_path view_outline(const view *frame, const drawn_shape *shape, double t);

/* The pixel where the outline starts at t = 0, or the first point of a ray or a line. */
collide_vec view_start(const view *frame, const drawn_shape *shape);

/* The pixels that a label belongs to: the box of a shape at t = 0, or just the start of a thin one, whose box
 * may be mostly empty. */
collide_rect view_label_box(const view *frame, const drawn_shape *shape);

/* `heading` is a unit vector. */
static inline collide_vec pixel_along(collide_vec from, collide_vec heading, double forward,
                                      double sideways) {
    return (collide_vec){from.x + heading.x * forward - heading.y * sideways,
                         from.y + heading.y * forward + heading.x * sideways};
}

#endif
