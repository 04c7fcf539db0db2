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

/* Whether a point of such a chain is followed. The tip of a spike only touches what it passes. */
static inline bool point_can_pass(ChainKind kind) {
    return kind == CHAIN_SOLID || kind == CHAIN_THIN;
}

/* Whether one outline might get through the other with no instant of overlap. */
static inline bool may_pass_through(const PosedPair *pair) {
    const Outline *a = posed_pair_outline(pair, SIDE_A), *b = posed_pair_outline(pair, SIDE_B);
    return (a->has_thin && outline_has_walls(b)) || (b->has_thin && outline_has_walls(a));
}

/* Against the pair's outline on `side`, without its spikes. The trajectory is given as for trace_spans.
 * Crossings that end before `since` do not count for `first`. */
SideChange side_change(const PosedPair *pair, Side side, const Vec *points, const Vec *directions,
                       uint32_t span_count, double since);

#endif
