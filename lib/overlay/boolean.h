/* Boolean operations on clean shapes. Each returns as overlay does. */
#ifndef COLLIDE_OVERLAY_BOOLEAN_H
#define COLLIDE_OVERLAY_BOOLEAN_H

#include "overlay/overlay.h"

typedef struct UnionParts {
    const Shape *const *shapes; /* bounded, and taken at t = 0 */
    size_t count;
    size_t taken_away;  /* so many of the last are cut out of the others */
    const Aabb *window; /* as in Feed */
} UnionParts;

Outline *overlay_union(const UnionParts *parts, Budget *budget, OverlayFault *fault);

Outline *overlay_intersection(const PosedOutline posed[2], double band, Budget *budget, OverlayFault *fault);

#endif
