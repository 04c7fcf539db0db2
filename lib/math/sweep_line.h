/* The status of a plane sweep: the edges that the sweep line cuts, in order of height. It is a treap for
 * searching and a linked list for neighbours. The caller owns the slots, and does the comparing. */
#ifndef COLLIDE_MATH_SWEEP_LINE_H
#define COLLIDE_MATH_SWEEP_LINE_H

#include <stdint.h>

enum {
    BELOW,
    ABOVE
};

typedef struct SweepSlot {
    struct SweepSlot *parent, *children[2], *neighbours[2]; /* by BELOW and ABOVE */
    uint32_t edge, priority;
} SweepSlot;

/* All zeros is an empty line. */
typedef struct SweepLine {
    SweepSlot *root;
    uint64_t random;
} SweepLine;

/* Puts an edge just above `below`, or lowest if that is NULL. */
void sweep_line_insert(SweepLine *line, SweepSlot *slot, uint32_t edge, SweepSlot *below);

/* The slot keeps its neighbours, which are now each other's. */
void sweep_line_remove(SweepLine *line, SweepSlot *slot);

#endif
