/* What B meets on a straight move. */
#ifndef COLLIDE_QUERY_STRAIGHT_H
#define COLLIDE_QUERY_STRAIGHT_H

#include "core/couple.h"

typedef struct Passage {
    collide_relation relation;
    double t;     /* when the overlap begins, or else the first contact */
    bool through; /* the overlap is a passing through, with no instant that overlaps */
} Passage;

/* The couple does not overlap at the start. With `touch_stops`, any contact ends the passage but one that
 * lasts from the start. */
Passage passage_straight(const Couple *couple, Vec move, bool starts_touching, bool touch_stops);

#endif
