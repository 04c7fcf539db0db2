/* An overlay that keeps every edge, for a caller that walks the faces itself. */
#ifndef COLLIDE_OVERLAY_ARRANGEMENT_H
#define COLLIDE_OVERLAY_ARRANGEMENT_H

#include "overlay/steps.h"

/* It must stay in place. */
typedef struct Arrangement {
    Graph fed, snapped;
    Graph *graph; /* whichever of the two is noded */
    Labels labels;
} Arrangement;

/* The job's rule is RULE_EDGES. It fails as overlay does, and must be closed either way. */
void arrangement_open(Arrangement *arrangement, const OverlayJob *job, Budget *budget, OverlayFault *fault);

void arrangement_close(Arrangement *arrangement);

#endif
