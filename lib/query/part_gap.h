/* Bounds on the gap between two moving parts, over a window of time. */
#ifndef COLLIDE_QUERY_PART_GAP_H
#define COLLIDE_QUERY_PART_GAP_H

#include "query/part.h"
#include "query/relative_motion.h"

typedef struct PartPair {
    OutlinePart parts[2];
} PartPair;

/* Both outlines, undivided. */
PartPair part_pair_whole(const RelativeMotion *motion);

typedef struct TimeWindow {
    Moment moments[3]; /* its start, where it would be halved, and its end */
    Acceleration accelerations[2];
    double rates[2]; /* of each spin, as in RelativeMotion */
    double sag;      /* h^2 / 8 */
    double band;
    bool is_instant; /* too short to divide */
} TimeWindow;

TimeWindow window_between(const RelativeMotion *motion, const Moment *from, const Moment *to);

/* The other part's core, as one side sees it at the three moments. */
typedef struct View {
    Vec ends[3][2];
    double sags[2]; /* how far each end may stray from a straight and steady move */
} View;

View view_from(const TimeWindow *window, const PartPair *pair, Side side);

/* The gap between two cores: what some axis guarantees all through a window, and the widest seen at a moment.
 */
typedef struct GapRange {
    double least, most;
} GapRange;

/* Along the axes that fit best. Stops as soon as one shows more than `enough`; otherwise leaves A's view in
 * `view`. */
GapRange gap_range(const TimeWindow *window, const PartPair *pair, double enough, View *view);

/* The same in one view. */
GapRange gap_in_view(const OutlinePart *own, const View *view, double enough, double band);

/* Along one unit axis, which points from the part's own core toward the other. */
GapRange gap_along(const OutlinePart *own, const View *view, Vec axis);

/* Along the normal of a part's own core alone. */
GapRange gap_across(const OutlinePart *own, const View *view);

/* The minimum over 0..1 of the parabola first + (last - first) s - 4 sag s (1 - s), which a gap stays above.
 */
static inline double lowest_between(double first, double last, double sag) {
    double rise = last - first;
    return fabs(rise) >= 4 * sag ? min2(first, last) : 0.5 * (first + last) - sag - rise * rise / (16 * sag);
}

/* How much dividing a part could show; 0 if it is as fine as the band can tell. */
static inline double part_coarseness(const OutlinePart *part, double band) {
    if (part->node)
        return part->slack + 0.25 * vec_distance(part->ends[0], part->ends[1]) + band;
    return part->slack > FINE_SHARE * band ? part->slack : 0;
}

static inline Side coarser_side(const PartPair *pair, double band) {
    return part_coarseness(&pair->parts[SIDE_A], band) >= part_coarseness(&pair->parts[SIDE_B], band)
               ? SIDE_A
               : SIDE_B;
}

#endif
