/* Any shapes at t = 0, as one outline. */
#ifndef COLLIDE_REACH_OUTLINED_H
#define COLLIDE_REACH_OUTLINED_H

#include "overlay/boolean.h"

/* It must stay in place, and may borrow from a shape. */
typedef struct Outlined {
    PosedOutline posed; /* its outline is NULL if there are no points */
    Outline *owned;
    Tracing tracing;
} Outlined;

/* Close it even if the budget fails. */
void outlined_open(Outlined *outlined, const UnionParts *parts, Budget *budget, OverlayFault *fault);

static inline void outlined_close(Outlined *outlined) {
    free(outlined->owned);
}

#endif
