/* Orders small boxes as the leaves of a balanced k-d tree, so that each aligned run of a power of two has a
 * cell of the plane to itself. Such runs of a Hilbert curve overlap, and a ray then opens half as many nodes
 * again. */
#ifndef COLLIDE_SCENE_KD_ORDER_H
#define COLLIDE_SCENE_KD_ORDER_H

#include "math/aabb.h"
#include "math/ranked.h"

typedef struct KdInput {
    const Aabb *boxes;      /* by position */
    const uint32_t *groups; /* by position, or NULL */
    Aabb centres;           /* around those of all the items */
    Ranked *spare;          /* room for as many items */
} KdInput;

/* Sorts by group, then by centre. Within a run of FANOUT the order is rough. */
void order_by_kd_tree(Ranked *items, size_t count, const KdInput *input);

#endif
