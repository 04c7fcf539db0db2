/* What B meets on a straight move. */
#ifndef COLLIDE_QUERY_IMPACT_LINEAR_H
#define COLLIDE_QUERY_IMPACT_LINEAR_H

#include "contact/posed_pair.h"

typedef struct Impact {
    collide_relation relation;
    double t;     /* when the overlap begins, or else the first contact */
    bool through; /* the overlap is a passing through, with no instant that overlaps */
} Impact;

/* The couple does not overlap at the start. With `touch_stops`, any contact ends the passage but one that
 * lasts from the start. */
Impact impact_linear(const PosedPair *pair, Vec move, bool starts_touching, bool touch_stops);

#endif
