/* A separating axis test over intervals of time, with bisection. Over a time h, the gap along a fixed axis
 * falls below the line between its two end values by at most K h^2 / 8, where K bounds the acceleration: the
 * error of linear interpolation. A pair of parts is settled for an interval if that keeps them apart, or
 * keeps them from sinking while they touch. Otherwise the parts are divided, or the interval is. Axes are
 * fixed in either shape and K is taken for each end of a core, so a pivot that rests on a face is settled at
 * once. */
#include "query/timeline.h"

/* Not a half, so that no simple spin brings all the samples of an interval to the same place. */
#define MIDDLE 0.4817

/* Two copies of a curve would have to be divided into a million pieces as they part. Once their gap changes
 * linearly all along them, this many pieces stand for the rest, and the classifier judges the whole. */
#define MAX_CLOSE_CURVES 128

typedef struct IntervalTest {
    Timeline *timeline;
    Moment moments[3];
    Acceleration accelerations[2];
    double sag; /* h^2 / 8 */
    double band;
    bool is_instant; /* too short to divide */
    bool is_linear;  /* so short that no point's trajectory bends by a distance that matters */
    int close_curves;
    bool in_contact;
} IntervalTest;

/* The other part's core, as one side sees it at the three moments. */
typedef struct View {
    Vec ends[3][2];
    double sags[2];
} View;

/* The gap between two cores: what some axis guarantees all through an interval, and the widest seen at a
 * moment.
 */
typedef struct GapRange {
    double least, most;
} GapRange;

static View view_from(const IntervalTest *test, const PartPair *pair, Side side) {
    const Acceleration *acceleration = &test->accelerations[side];
    View view;
    for (int end = 0; end < 2; end++) {
        Vec point = pair->parts[!side].ends[end];
        for (int i = 0; i < 3; i++)
            view.ends[i][end] = pose_apply(test->moments[i].seen_from[side], point);
        view.sags[end] = test->sag * (acceleration->common +
                                      acceleration->by_radius * vec_distance(point, acceleration->pivot));
    }
    return view;
}

/* The minimum over 0..1 of the parabola first + (last - first) s - 4 sag s (1 - s), which the gap stays
 * above. */
static double lowest_between(double first, double last, double sag) {
    double rise = last - first;
    return fabs(rise) >= 4 * sag ? min2(first, last) : 0.5 * (first + last) - sag - rise * rise / (16 * sag);
}

static void try_axis(const OutlinePart *own, const View *view, Vec axis, GapRange *best) {
    double reach = max2(0, vec_dot(axis, vec_sub(own->ends[1], own->ends[0]))), gaps[3][2], most = -INFINITY;
    for (int i = 0; i < 3; i++) {
        for (int end = 0; end < 2; end++)
            gaps[i][end] = vec_dot(axis, vec_sub(view->ends[i][end], own->ends[0])) - reach;
        most = max2(most, min2(gaps[i][0], gaps[i][1]));
    }
    double least = min2(lowest_between(gaps[0][0], gaps[2][0], view->sags[0]),
                        lowest_between(gaps[0][1], gaps[2][1], view->sags[1]));
    *best = (GapRange){max2(best->least, least), max2(best->most, most)};
}

static Vec toward(Vec axis, const OutlinePart *own, const View *view) {
    Vec between = vec_sub(vec_mid(view->ends[1][0], view->ends[1][1]), vec_mid(own->ends[0], own->ends[1]));
    return vec_dot(axis, between) < 0 ? vec_neg(axis) : axis;
}

/* Stops as soon as one axis shows more than `enough`. Leaves A's view in `view`. */
static GapRange separate(const IntervalTest *test, const PartPair *pair, double enough, View *view) {
    GapRange best = {-INFINITY, -INFINITY};
    for (int side = SIDE_B; side >= SIDE_A && best.least <= enough; side--) {
        const OutlinePart *own = &pair->parts[side];
        *view = view_from(test, pair, (Side)side);
        Vec way = cores_gap(own->ends, view->ends[1]);
        try_axis(own, view,
                 vec_max_abs(way) > NOISE_SHARE * test->band ? vec_unit(way)
                                                             : toward(own->direction, own, view),
                 &best);
        if (best.least <= enough)
            try_axis(own, view, toward(vec_left(own->direction), own, view), &best);
    }
    return best;
}

/* The ends of a curve's pieces are no events, so one piece may hand a contact to the next within an interval.
 */
static bool slides_along(const IntervalTest *test, const PartPair *pair, double contact) {
    for (Side side = SIDE_A; side <= SIDE_B && (pair->parts[SIDE_A].curve || pair->parts[SIDE_B].curve);
         side++) {
        const OutlinePart *own = &pair->parts[side];
        View view = view_from(test, pair, side);
        GapRange across = {-INFINITY, -INFINITY};
        try_axis(own, &view, toward(vec_left(own->direction), own, &view), &across);
        if (!vec_equal(own->ends[0], own->ends[1]) &&
            max2(contact - across.least, across.most - contact) <= CONTACT_WITHIN_BANDS * test->band)
            return true;
    }
    return false;
}

/* `view` is A's. */
static bool stays_in_contact(const IntervalTest *test, const PartPair *pair, const View *view,
                             double contact) {
    int near = 0;
    for (int i = 0; i < 3; i++)
        near += vec_length(cores_gap(pair->parts[SIDE_A].ends, view->ends[i])) <=
                contact + CONTACT_WITHIN_BANDS * test->band;
    return near == 3 || (near > 0 && slides_along(test, pair, contact));
}

/* Whether the other part's ends stay on opposite sides of this side's part. */
static bool stays_astride(const IntervalTest *test, const PartPair *pair, Side side) {
    const OutlinePart *own = &pair->parts[side];
    View view = view_from(test, pair, side);
    Vec across = vec_left(own->direction);
    if (vec_dot(across, vec_sub(view.ends[1][0], own->ends[0])) < 0)
        across = vec_neg(across);
    for (int end = 0; end < 2; end++, across = vec_neg(across))
        if (!(lowest_between(vec_dot(across, vec_sub(view.ends[0][end], own->ends[0])),
                             vec_dot(across, vec_sub(view.ends[2][end], own->ends[0])),
                             view.sags[end]) > own->slack))
            return false;
    return true;
}

/* A part may lie across a spike of no width for long, without any overlap to end the search. */
static bool stays_across(const IntervalTest *test, const PartPair *pair) {
    const PosedPair *initial = &test->timeline->motion->initial.pair;
    return (posed_pair_outline(initial, SIDE_A)->has_spike ||
            posed_pair_outline(initial, SIDE_B)->has_spike) &&
           !pair->parts[SIDE_A].node && !pair->parts[SIDE_B].node && stays_astride(test, pair, SIDE_A) &&
           stays_astride(test, pair, SIDE_B);
}

/* How much dividing the part could show. */
static double coarseness(const IntervalTest *test, const OutlinePart *part) {
    if (part->node)
        return part->slack + 0.25 * vec_distance(part->ends[0], part->ends[1]) + test->band;
    return part->slack > FINE_SHARE * test->band ? part->slack : 0;
}

/* Settles a pair of parts for the interval, or lists it for the interval's halves. The gap between their
 * cores is known to lie in a range, which is wide for two reasons: the parts are coarse (`gain`), or they
 * move (`change`).
 *
 *     its least is beyond the radii and slacks    apart: drop the pair
 *     gain >= change                              divide the coarser part
 *     fine parts that stay within the band,       in contact all through
 *       or stay sunk by far more than `change`
 *     anything else                               halve the interval */
static void examine(IntervalTest *test, const PartPair *pair) {
    Timeline *timeline = test->timeline;
    const PosedPair *initial = &timeline->motion->initial.pair;
    if (!budget_spend(initial->budget, 10))
        return;
    const OutlinePart *a = &pair->parts[SIDE_A], *b = &pair->parts[SIDE_B];
    double contact = a->radius + b->radius + timeline->gap, band = test->band;
    double enough = contact + a->slack + b->slack + APART_BEYOND_BANDS * band;
    View view;
    GapRange separation = separate(test, pair, enough, &view);
    if (separation.least > enough)
        return;

    bool is_crowded = test->is_linear && a->curve && b->curve && ++test->close_curves > MAX_CLOSE_CURVES;
    if (is_crowded || stays_across(test, pair)) {
        test->in_contact = true;
        return;
    }
    double change = separation.most - separation.least;
    Side coarser = coarseness(test, a) >= coarseness(test, b) ? SIDE_A : SIDE_B;
    double gain = coarseness(test, &pair->parts[coarser]);
    if (gain > 0 && (gain >= change || test->is_instant)) {
        OutlinePart smaller[MAX_TRACED_EDGES];
        int count = part_divide(&pair->parts[coarser], posed_pair_outline(initial, coarser), smaller);
        PartPair finer = *pair;
        for (int i = 0; i < count; i++) {
            finer.parts[coarser] = smaller[i];
            examine(test, &finer);
        }
        return;
    }
    bool rests = separation.least >= contact - CONTACT_WITHIN_BANDS * band;
    bool stays_sunk = 8 * change <= contact - separation.most;
    if (test->is_instant ||
        (gain == 0 && (rests || stays_sunk) && stays_in_contact(test, pair, &view, contact)))
        test->in_contact = true;
    else
        LIST_PUSH(&timeline->pairs, *pair, initial->budget);
}

void timeline_open(Timeline *timeline, const RelativeMotion *motion, double gap) {
    const PosedPair *initial = &motion->initial.pair;
    timeline->motion = motion;
    timeline->gap = gap;
    LIST_INIT(&timeline->pairs);
    LIST_INIT(&timeline->stack);
    PartPair whole = {{part_of_shape(&motion->shapes[SIDE_A], posed_pair_outline(initial, SIDE_A)),
                       part_of_shape(&motion->shapes[SIDE_B], posed_pair_outline(initial, SIDE_B))}};
    LIST_PUSH(&timeline->pairs, whole, initial->budget);
    LIST_PUSH(&timeline->stack,
              ((PendingInterval){motion_moment(motion, 0), motion_moment(motion, 1), 0, 1, false}),
              initial->budget);
}

void timeline_close(Timeline *timeline) {
    LIST_FREE(&timeline->pairs);
    LIST_FREE(&timeline->stack);
}

static IntervalTest test_of(Timeline *timeline, const PendingInterval *pending) {
    const RelativeMotion *motion = timeline->motion;
    double from = pending->from.t, to = pending->to.t, middle = from + MIDDLE * (to - from);
    double turning = fabs(motion->rates[SIDE_A]) + fabs(motion->rates[SIDE_B]);
    return (IntervalTest){.timeline = timeline,
                          .moments = {pending->from, motion_moment(motion, middle), pending->to},
                          .accelerations = {motion_acceleration(motion, SIDE_A, from, to),
                                            motion_acceleration(motion, SIDE_B, from, to)},
                          .sag = (to - from) * (to - from) / 8,
                          .band = motion_band(motion),
                          .is_instant = middle <= from || middle >= to ||
                                        (to - from) * motion->speed <= FINE_SHARE * motion_band(motion),
                          .is_linear =
                              (to - from) * (to - from) * motion->speed * turning <= motion_band(motion),
                          .in_contact = pending->in_contact};
}

bool timeline_next(Timeline *timeline, TimeInterval *interval) {
    Budget *budget = timeline->motion->initial.pair.budget;
    while (timeline->stack.count > 0 && budget_spend(budget, 10)) {
        PendingInterval pending = timeline->stack.items[--timeline->stack.count];
        INVARIANT(pending.first_pair <= pending.end_pair && pending.end_pair <= timeline->pairs.count);
        IntervalTest test = test_of(timeline, &pending);
        timeline->pairs.count = pending.end_pair; /* those above belonged to earlier intervals */
        for (size_t i = pending.first_pair; i < pending.end_pair; i++) {
            PartPair pair = timeline->pairs.items[i]; /* the list may move */
            examine(&test, &pair);
        }
        if (timeline->pairs.count == pending.end_pair) {
            *interval = (TimeInterval){pending.from.t, test.moments[1].t, pending.to.t, test.in_contact};
            return budget_ok(budget);
        }
        for (int half = 1; half >= 0; half--) {
            PendingInterval next = {test.moments[half], test.moments[half + 1], pending.end_pair,
                                    timeline->pairs.count, test.in_contact};
            LIST_PUSH(&timeline->stack, next, budget);
        }
    }
    return false;
}
