/* Whether a moving point gets from one side of an outline to the other. A point passes through a thin shape
 * without overlapping it at any instant, so its trajectory is intersected with the outline, as a polyline. */
#ifndef COLLIDE_CONTACT_SIDE_CHANGE_H
#define COLLIDE_CONTACT_SIDE_CHANGE_H

#include "contact/posed_pair.h"

typedef struct SideChange {
    double first; /* where it first crosses clear of any free end, counted in spans; INFINITY if nowhere */
    bool ends_across; /* its crossings do not cancel */
    bool meets_end;   /* an intersection holds a free end of the outline or of the trajectory */
} SideChange;

/* Against the pair's outline on `side`, without its spikes. The trajectory is given as for trace_spans. */
SideChange side_change(const PosedPair *pair, Side side, const Vec *points, const Vec *directions,
                       uint32_t span_count);

#endif
