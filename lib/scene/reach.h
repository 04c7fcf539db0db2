/* Bounds on every point that a shape can touch, with its spin, its move and its touch band. */
#ifndef COLLIDE_SCENE_REACH_H
#define COLLIDE_SCENE_REACH_H

#include "scene/slabs.h"
#include "shape/shape.h"

/* A pair's band is that of one of its shapes. Twice that leaves room for the rounding of the bounds. */
#define REACH_MARGIN (CLEAR_BANDS * COLLIDE_BAND)

static inline double reach_margin(const Shape *shape) {
    return REACH_MARGIN * shape->scale;
}

/* The scale of still axis-aligned rects, to the last bit or two, from the box around their reach. */
static inline double scale_of_reach(Aabb reach) {
    return max2(aabb_max_abs(reach) * (1 - REACH_MARGIN), COLLIDE_MIN_SCALE);
}

/* These two leave out the move. */
Slabs reach_in_place(const Shape *shape);
Aabb reach_aabb_in_place(const Shape *shape);

/* Its axis follows the shape or the move, whichever is longer. */
Slabs reach_slabs(const Shape *shape);

Aabb reach_aabb_of_mover(const Shape *shape);

static inline Aabb reach_aabb(const Shape *shape) {
    return shape->moves ? reach_aabb_of_mover(shape) : aabb_grow(shape->bounds, reach_margin(shape));
}

#endif
