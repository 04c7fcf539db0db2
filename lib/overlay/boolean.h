/* Boolean operations on clean shapes. Each returns as overlay does. */
#ifndef COLLIDE_OVERLAY_BOOLEAN_H
#define COLLIDE_OVERLAY_BOOLEAN_H

#include "overlay/overlay.h"

typedef struct UnionParts {
    const Shape *const *shapes; /* taken at t = 0; bounded and no tile maps, unless there is a `range` */
    size_t count;
    size_t taken_away;  /* so many of the last are cut out of the others */
    const Aabb *window; /* as in Feed */
    const Aabb
        *range; /* unless NULL, parts and tiles beyond it are left out, and rays and lines are cut there */
    const Aabb *walls;  /* unless NULL, a box whose border is a thin part too */
    double least_scale; /* that of the whole, if the parts are only some of it */
} UnionParts;

/* One of the shapes, cut if it is endless. */
Shape union_part(const UnionParts *parts, size_t index);

Outline *overlay_union(const UnionParts *parts, Budget *budget, OverlayFault *fault);

Outline *overlay_intersection(const PosedOutline posed[2], double band, Budget *budget, OverlayFault *fault);

#endif
