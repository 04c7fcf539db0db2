/* A shape's envelope: bounds on every point that it can touch, with its spin, its move and its touch band. */
#ifndef COLLIDE_SCENE_ENVELOPE_H
#define COLLIDE_SCENE_ENVELOPE_H

#include "scene/slabs.h"
#include "shape/shape.h"

/* A pair's band is that of one of its shapes. Twice that leaves room for the rounding of the bounds. */
#define ENVELOPE_MARGIN (CLEAR_BANDS * COLLIDE_BAND)

static inline double envelope_margin(const Shape *shape) {
    return ENVELOPE_MARGIN * shape->scale;
}

/* The scale of still axis-aligned rects, to the last bit or two, from the box around their envelopes. */
static inline double scale_of_envelope(Aabb envelope) {
    return max2(aabb_max_abs(envelope) * (1 - ENVELOPE_MARGIN), COLLIDE_MIN_SCALE);
}

/* These two leave out the move. */
Slabs envelope_in_place(const Shape *shape);
Aabb envelope_aabb_in_place(const Shape *shape);

/* Its axis follows the shape or the move, whichever is longer. */
Slabs envelope_slabs(const Shape *shape);

Aabb envelope_aabb_of_mover(const Shape *shape);

static inline Aabb envelope_aabb(const Shape *shape) {
    return shape->moves ? envelope_aabb_of_mover(shape) : aabb_grow(shape->bounds, envelope_margin(shape));
}

#endif
