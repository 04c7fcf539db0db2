/* Orders compact shapes along a Hilbert curve, so that neighbours in the order are neighbours in the plane.
 */
#ifndef COLLIDE_SCENE_CURVE_ORDER_H
#define COLLIDE_SCENE_CURVE_ORDER_H

#include "math/vec.h"

typedef struct Ranked {
    uint32_t key, position;
} Ranked;

/* Sorts by group, then by centre. `centres` and `groups`, which may be NULL, are indexed by position. `spare`
 * has room for `count` items. */
void order_along_curve(Ranked *items, Ranked *spare, size_t count, const Vec *centres,
                       const uint32_t *groups);

#endif
