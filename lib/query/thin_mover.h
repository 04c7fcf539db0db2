/* What only a mover without an inside needs: it fits into a seam, and on a thin wall it has no side. */
#ifndef COLLIDE_QUERY_THIN_MOVER_H
#define COLLIDE_QUERY_THIN_MOVER_H

#include "query/slider.h"

static inline bool shape_has_thin_part(const Shape *shape) {
    return !shape_is_solid(shape) || (shape->form == FORM_AREAL && shape->as.poly.outline->has_thin);
}

/* When, up to the share `limit` of a move, it would get in between shapes that abut but move differently. */
Impact seam_impact(const Slider *slider, Vec move, double limit);

/* Whether it touches a shape that it might pass through. */
bool slider_touches_wall(const Slider *slider);

/* Whether it lies on a thin wall, so that either side may be its own, and this move would have to choose. */
bool slider_lacks_side(const Slider *slider, Vec move);

#endif
