/* A wheel that turns on its axle, or anything that turns in a round housing, keeps one gap all the time, and
 * chords would show that only by the million. So a piece of a circle is also judged as the whole circle,
 * which the other part may stay outside of, or inside. */
#ifndef COLLIDE_QUERY_ROUND_GAP_H
#define COLLIDE_QUERY_ROUND_GAP_H

#include "query/part_gap.h"

typedef struct RoundGap {
    GapRange range;    /* between the outlines, radii taken off; -INFINITY if neither part is of a circle */
    PartPair pair;     /* as it was judged */
    bool is_circle[2]; /* that part is now a whole circle, with its rounding as slack */
} RoundGap;

/* The reading that guarantees the widest gap. A circle may be out of round by `tolerance`. */
RoundGap round_gap(const TimeWindow *window, const PartPair *pair, double tolerance, Budget *budget);

/* Whether, at the window's middle, the pieces themselves hold a place where their circles come within `gap`
 * of the other part. */
bool round_gap_closes(const RoundGap *round, const TimeWindow *window, const PartPair *pair, double gap);

#endif
