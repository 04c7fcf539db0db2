/* A range query on the BVH of a stored outline. */
#ifndef COLLIDE_SHAPE_EDGES_IN_BOX_H
#define COLLIDE_SHAPE_EDGES_IN_BOX_H

#include "shape/posed_outline.h"

#define MAX_EDGES_IN_BOX 64

typedef struct EdgesInBox {
    PosedOutline posed; /* it may turn arcs, so only its points can be trusted */
    uint32_t items[MAX_EDGES_IN_BOX];
    size_t count;
} EdgesInBox;

/* The edges of a shape at t = 0 that may meet a box. False if there are too many. */
bool edges_in_box(const Shape *shape, Aabb box, EdgesInBox *edges);

#endif
