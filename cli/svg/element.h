/* Writes a shape as one SVG element, with true arcs and curves. */
#ifndef CLI_SVG_ELEMENT_H
#define CLI_SVG_ELEMENT_H

#include "base/buffer.h"
#include "svg/view.h"

/* Where a shape stands: turned by `spin` degrees beyond its angle, then moved. */
typedef struct pose {
    double spin;
    collide_vec move;
} pose;

static inline pose pose_at(const drawn_shape *shape, double t) {
    return (pose){shape->spec.spin * t, {shape->spec.move.x * t, shape->spec.move.y * t}};
}

/* The element gets the class `solid` or `thin` beside `classes`, and the shape's name as its title. */
void element_write(buffer *out, const view *frame, const drawn_shape *shape, pose at, const char *classes);

/* The pixel of the first point that describes the shape, at t = 0. */
collide_vec element_start(const view *frame, const drawn_shape *shape);

/* A straight path from a pixel, cut short soon after it has left the view. */
void element_write_trail(buffer *out, const view *frame, collide_vec from, collide_vec to,
                         const char *classes);

#endif
