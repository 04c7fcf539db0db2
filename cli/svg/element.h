/* Writes a shape as SVG, from the outline that the library gives: no kind of shape has code of its own. */
#ifndef CLI_SVG_ELEMENT_H
#define CLI_SVG_ELEMENT_H

#include "base/buffer.h"
#include "svg/view.h"

/* The shape at time t. It gets the class `solid` or `thin` beside `classes`, and its name as its title. */
void element_write(buffer *out, const view *frame, const drawn_shape *shape, double t, const char *classes);

/* The shape at t = 0, moved by `shift`. */
void element_write_shifted(buffer *out, const view *frame, const drawn_shape *shape, collide_vec shift,
                           const char *classes);

/* A straight path between two pixels, without what lies far out of view. */
void element_write_trail(buffer *out, const view *frame, collide_vec from, collide_vec to,
                         const char *classes);

#endif
