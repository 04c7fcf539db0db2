/* The one classifier: every query asks it whether two placed outlines are apart, touch or overlap. */
#ifndef COLLIDE_CORE_CLASSIFY_H
#define COLLIDE_CORE_CLASSIFY_H

#include "core/joints.h"

#define MAX_BLOCKERS 12

/* The cells of one crossing. While B moves, the overlap lasts until the crossing leaves them. */
typedef struct Blockers {
    size_t count; /* 0 if the overlap was not shown by a crossing of so few cells */
    Cell cells[MAX_BLOCKERS];
} Blockers;

collide_relation classify(const Couple *couple);

/* The same. It tries the cells in `blockers` first, and on an overlap replaces them. */
collide_relation classify_blocked(const Couple *couple, Blockers *blockers);

/* The same, from all of the couple's joints. */
collide_relation classify_joints(const Couple *couple, Joints *joints);

/* The area that two solids have in common, by Green's theorem. */
double common_area(const Couple *couple, const Joints *joints);

#endif
