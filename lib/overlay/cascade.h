/* Feeds the union of many pieces to a graph, without the crossings that lie buried in it. */
#ifndef COLLIDE_OVERLAY_CASCADE_H
#define COLLIDE_OVERLAY_CASCADE_H

#include "overlay/graph.h"

/* A piece is thin edges, and rings that nowhere wind clockwise. */
typedef struct Cascade {
    size_t count;
    int operand;                                     /* of every piece */
    Aabb (*bounds)(const void *input, size_t piece); /* of its solid; it only guides the work */
    void (*feed)(Graph *graph, const void *input, size_t piece);
    const void *input;
} Cascade;

/* The operand's winding number is then positive in the pieces, but it does not count them. */
void feed_cascade(Graph *graph, const Cascade *cascade);

#endif
