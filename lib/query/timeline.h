/* Cuts t = 0..1 into spells in which no part of one outline gains or loses contact with a part of the other.
 * So the relation is the same all through a spell. */
#ifndef COLLIDE_QUERY_TIMELINE_H
#define COLLIDE_QUERY_TIMELINE_H

#include "math/list.h"
#include "query/part.h"
#include "query/swing.h"

typedef struct Spell {
    double from, middle, to;
    bool in_contact;
} Spell;

typedef struct PartPair {
    Part parts[2];
} PartPair;

/* A stretch of time that is still to be looked at, with the pairs that may matter in it. */
typedef struct Period {
    Moment from, to;
    size_t first_pair, end_pair;
    bool in_contact; /* by a pair that is no longer listed */
} Period;

typedef struct Timeline {
    const Swing *swing;
    double gap; /* parts this close count as in contact */
    LIST(PartPair, 64) pairs;
    LIST(Period, 64) periods; /* the earliest is last */
} Timeline;

void timeline_open(Timeline *timeline, const Swing *swing, double gap);
void timeline_close(Timeline *timeline);

/* The spells come in order. False after the last, or once the work has failed. */
bool timeline_next(Timeline *timeline, Spell *spell);

#endif
