/* Orders small boxes along a Hilbert curve, so that neighbours in the order are neighbours in the plane.
 */
#ifndef COLLIDE_MATH_HILBERT_ORDER_H
#define COLLIDE_MATH_HILBERT_ORDER_H

#include "math/aabb.h"
#include "math/ranked.h"

typedef struct HilbertInput {
    const Aabb *boxes; /* by position */
    Aabb centres;      /* around those of all the items */
    Ranked *spare;     /* room for as many items */
} HilbertInput;

/* Sorts by centre. */
void order_by_hilbert(Ranked *items, size_t count, const HilbertInput *input);

#endif
