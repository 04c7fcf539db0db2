/* The one classifier: every query asks it whether two placed outlines are apart, touch or overlap. */
#ifndef COLLIDE_CONTACT_CLASSIFY_H
#define COLLIDE_CONTACT_CLASSIFY_H

#include "contact/edge_intersections.h"

#define MAX_BLOCKERS 12

/* The edge pairs of one crossing. While B moves, the overlap lasts until the crossing leaves them. */
typedef struct Blockers {
    size_t count; /* 0 if the overlap was not shown by a crossing of so few edge pairs */
    EdgePair edge_pairs[MAX_BLOCKERS];
} Blockers;

collide_relation classify(const PosedPair *pair);

/* The same. It tries the edge pairs in `blockers` first, and on an overlap replaces them. */
collide_relation classify_blocked(const PosedPair *pair, Blockers *blockers);

/* The same, from all of the pair's intersections. */
collide_relation classify_intersections(const PosedPair *pair, EdgeIntersections *intersections);

/* The area that two solids have in common, by Green's theorem. */
double common_area(const PosedPair *pair, const EdgeIntersections *intersections);

#endif
