/* Tells rings that touch, which is fine, from rings that cross, by intersecting an outline with itself. */
#ifndef COLLIDE_SPEC_RINGS_H
#define COLLIDE_SPEC_RINGS_H

#include "contact/posed_pair.h"

typedef struct RingFault {
    enum {
        RING_SOUND,
        RING_CROSSING,  /* the two edges cross */
        RING_MISPLACED, /* beside the edge, given twice, the solid is cut out or covered twice */
    } kind;
    EdgePair edges;
} RingFault;

/* Also marks the edges that touch another in `pinched`, which starts all false. */
RingFault rings_inspect(const Outline *outline, double band, bool *pinched, Budget *budget);

#endif
