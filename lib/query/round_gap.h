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

/* Whether the part is a piece of a circle, or has a radius. */
bool part_is_round(const OutlinePart *part, double tolerance);

/* Between a piece of a circle and the rim of another that nearly coincides with it. */
typedef struct RimGap {
    double least;  /* all through the window, on whichever side of the rim the piece stays */
    double spread; /* how far the gap varies along the piece, */
    double change; /* and in time */
} RimGap;

/* For the part on `side`. False unless that is a piece of a circle, and the other part is round and nearly
 * coincides with it. The bounds are void if the other is a capsule that is no circle. */
bool rim_gap(const TimeWindow *window, const PartPair *pair, Side side, double tolerance, RimGap *rim);

#endif
