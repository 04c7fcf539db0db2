/* Orders small boxes along a Hilbert curve, so that neighbours in the order are neighbours in the plane.
 */
#ifndef COLLIDE_MATH_HILBERT_ORDER_H
#define COLLIDE_MATH_HILBERT_ORDER_H

#include "math/aabb.h"

typedef struct Ranked {
    uint32_t key;
    uint32_t tag; /* twice the position, and a bit of the caller's */
} Ranked;

/* A stable radix sort. `spare` has room for as many items. */
void sort_by_key(Ranked *items, Ranked *spare, size_t count, unsigned key_bits);

typedef struct HilbertInput {
    const Aabb *boxes;      /* by position */
    const uint32_t *groups; /* by position, or NULL */
    Aabb centres;           /* around those of all the items */
    Ranked *spare;          /* room for as many items */
} HilbertInput;

/* Sorts by group, then by centre. */
void order_by_hilbert(Ranked *items, size_t count, const HilbertInput *input);

#endif
