/* Any shapes at t = 0, as one outline. */
#ifndef COLLIDE_REACH_OUTLINED_H
#define COLLIDE_REACH_OUTLINED_H

#include "overlay/graph.h"

/* It must stay in place, and may borrow from a shape. */
typedef struct Outlined {
    PosedOutline posed; /* its outline is NULL if there are no points */
    Outline *owned;
    Tracing tracing;
} Outlined;

typedef struct Parts {
    const Shape *const *shapes;
    size_t count;
    Aabb window;       /* what lies beyond it may be left out, and rays and lines are cut there */
    const Aabb *walls; /* unless NULL, a box whose border is a thin part too */
} Parts;

/* Close it even if the budget fails. */
void outlined_open(Outlined *outlined, const Parts *parts, Budget *budget, OverlayFault *fault);

static inline void outlined_close(Outlined *outlined) {
    free(outlined->owned);
}

#endif
