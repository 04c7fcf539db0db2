/* Cuts t = 0..1 into intervals in which no part of one outline gains or loses contact with a part of the
 * other. So the relation is the same all through an interval. */
#ifndef COLLIDE_QUERY_TIMELINE_H
#define COLLIDE_QUERY_TIMELINE_H

#include "math/list.h"
#include "query/part_gap.h"

typedef struct TimeInterval {
    double from, middle, to;
    bool in_contact;
} TimeInterval;

/* A stretch of time that is still to be looked at, with the pairs that may matter in it. */
typedef struct PendingInterval {
    Moment from, to;
    size_t first_pair, end_pair;
    bool in_contact; /* by a pair that is no longer listed */
} PendingInterval;

typedef struct Timeline {
    const RelativeMotion *motion;
    double gap;           /* parts this close count as in contact */
    bool ends_at_contact; /* one contact settles an interval, and nothing classifies it */
    LIST(PartPair, 64) pairs;
    LIST(PendingInterval, 64) stack; /* the earliest is last */
} Timeline;

void timeline_open(Timeline *timeline, const RelativeMotion *motion);
void timeline_close(Timeline *timeline);

/* The intervals come in order. False after the last, or once the budget has failed. */
bool timeline_next(Timeline *timeline, TimeInterval *interval);

/* Whether the outlines are ever within `gap` of each other. */
bool timeline_comes_within(const RelativeMotion *motion, double gap);

#endif
