/* Orders compact shapes along a Hilbert curve, so that neighbours in the order are neighbours in the plane.
 */
#ifndef COLLIDE_SCENE_CURVE_ORDER_H
#define COLLIDE_SCENE_CURVE_ORDER_H

#include "scene/tree.h"

typedef struct Ranked {
    uint32_t key;
    Tag tag;
} Ranked;

typedef struct CurveInput {
    const Box *boxes;       /* by position */
    const uint32_t *groups; /* by position, or NULL */
    Box centres;            /* around those of all the items */
    Ranked *spare;          /* room for as many items */
} CurveInput;

/* Sorts by group, then by centre. */
void order_along_curve(Ranked *items, size_t count, const CurveInput *input);

#endif
