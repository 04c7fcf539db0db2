/* The status of a plane sweep: the edges that the sweep line cuts, in order of height. It is a treap for
 * searching and a linked list for neighbours. The caller gives room for the slots, and does the comparing. */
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

/* An empty line has only `unused` set, with room for as many slots as it will hold at once. */
typedef struct SweepLine {
    SweepSlot *root;
    SweepSlot *unused; /* those that were never on the line, */
    SweepSlot *spare;  /* and a list, through `parent`, of those that have left it */
    uint64_t random;
} SweepLine;

/* Puts an edge just above `below`, or lowest if that is NULL. */
SweepSlot *sweep_line_insert(SweepLine *line, uint32_t edge, SweepSlot *below);

/* Until the next insertion the slot keeps its neighbours, which are now each other's. */
void sweep_line_remove(SweepLine *line, SweepSlot *slot);

#endif
