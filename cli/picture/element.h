/* Writes a shape as SVG, from the outline that the library gives: no kind of shape has code of its own. */
#ifndef CLI_PICTURE_ELEMENT_H
#define CLI_PICTURE_ELEMENT_H

#include "base/buffer.h"
#include "picture/view.h"

#define DOT_RADIUS 2.5 /* pixels */

/* An element's classes and tooltip. Only `colour` is required. */
typedef struct look {
    const char *form, *colour, *title;
} look;

/* The shape at time t, in its layer's colour. `form` may be NULL. */
void element_write(buffer *out, const view *frame, const drawn_shape *shape, double t, const char *form);

/* The shape at t = 0, moved by `shift`. */
void element_write_shifted(buffer *out, const view *frame, const drawn_shape *shape, collide_vec shift,
                           const char *form);

/* The rest take pixels. */

/* The subpaths also get the class `solid`, `thin` or `dot`. */
void element_write_path(buffer *out, collide_path path, look classes);

void element_write_circle(buffer *out, collide_vec centre, double radius, look classes);

/* Leaves out what lies far out of view. */
void element_write_line(buffer *out, const view *frame, collide_vec from, collide_vec to, look classes);

/* Steps `part`, which starts as all zeros, through the subpaths. */
bool path_next_subpath(collide_path path, collide_path *part);

/* The box around the ends of the commands, of which there is at least one. */
collide_rect path_rough_bounds(collide_path path);

#endif
