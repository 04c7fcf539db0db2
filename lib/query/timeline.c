/* Bisection in time, under the bounds of query/part_gap.h. A pair of parts is settled for an interval if
 * those keep them apart, or keep them from sinking while they touch. Otherwise the parts are divided, or the
 * interval is. */
#include "query/timeline.h"
#include "query/round_gap.h"

/* Two copies of a curve would have to be divided into a million pieces as they part. Once their gap changes
 * linearly all along them, this many pieces stand for the rest, and the classifier judges the whole. */
#define MAX_CLOSE_CURVES 128

typedef struct IntervalTest {
    Timeline *timeline;
    TimeWindow window;
    bool may_sample; /* some pieces of curves may stand for the rest */
    int close_curves;
    bool in_contact;
} IntervalTest;

/* The ends of a curve's pieces are no events, so one piece may hand a contact to the next within an interval.
 */
static bool slides_along(const IntervalTest *test, const PartPair *pair, double contact) {
    for (Side side = SIDE_A; side <= SIDE_B && (pair->parts[SIDE_A].curve || pair->parts[SIDE_B].curve);
         side++) {
        const OutlinePart *own = &pair->parts[side];
        View view = view_from(&test->window, pair, side);
        GapRange across = gap_across(own, &view);
        if (!vec_equal(own->ends[0], own->ends[1]) &&
            max2(contact - across.least, across.most - contact) <= CONTACT_WITHIN_BANDS * test->window.band)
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
                contact + CONTACT_WITHIN_BANDS * test->window.band;
    return near == 3 || (near > 0 && slides_along(test, pair, contact));
}

/* Whether the other part's ends stay on opposite sides of this side's part. */
static bool stays_astride(const IntervalTest *test, const PartPair *pair, Side side) {
    const OutlinePart *own = &pair->parts[side];
    View view = view_from(&test->window, pair, side);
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

/* Two circles need no stand-ins, as they are judged whole or by their rims. */
static bool is_crowded(IntervalTest *test, const OutlinePart *a, const OutlinePart *b) {
    double tolerance = FINE_SHARE * test->window.band;
    return test->may_sample && a->curve && b->curve &&
           !(part_is_round(a, tolerance) && part_is_round(b, tolerance)) &&
           ++test->close_curves > MAX_CLOSE_CURVES;
}

typedef enum Ruling {
    RULING_APART,
    RULING_IN_CONTACT, /* all through the interval */
    RULING_HALVE,      /* the interval */
    RULING_DIVIDE_A,
    RULING_DIVIDE_B,
} Ruling;

static Ruling dividing(Side side) {
    return side == SIDE_A ? RULING_DIVIDE_A : RULING_DIVIDE_B;
}

static Ruling judge(IntervalTest *test, const PartPair *pair);

/* Where pieces of circles keep one gap all along, they can gain or lose contact only at an end. Dividing them
 * would only make more ends. */
static Ruling judge_by_ends(IntervalTest *test, const PartPair *pair, const bool is_circle[2]) {
    Ruling ruling = RULING_APART;
    for (int i = 0; i < 4 && ruling != RULING_IN_CONTACT; i++) {
        if (!is_circle[i / 2])
            continue;
        PartPair at_end = *pair;
        at_end.parts[i / 2] = part_of_point(pair->parts[i / 2].ends[i % 2]);
        Ruling own = judge(test, &at_end);
        if (own != RULING_APART)
            ruling = own == RULING_IN_CONTACT ? own : RULING_HALVE;
    }
    return ruling;
}

/* The whole circles stay in contact. */
static Ruling judge_resting_circles(IntervalTest *test, const PartPair *pair, const RoundGap *round) {
    Ruling ruling = judge_by_ends(test, pair, round->is_circle);
    double gap = test->timeline->gap + CONTACT_WITHIN_BANDS * test->window.band;
    return ruling == RULING_APART && round_gap_closes(round, &test->window, pair, gap) ? RULING_IN_CONTACT
                                                                                       : ruling;
}

/* Circles that nearly coincide are within a chord's slack of each other all round, but cross at two places.
 * Only the pieces that hold those need dividing, and on one side far more than on the other. False for any
 * other pair. */
static bool judge_by_rims(IntervalTest *test, const PartPair *pair, Ruling *ruling) {
    double band = test->window.band;
    bool is_piece[2] = {pair->parts[SIDE_A].curve != NULL, pair->parts[SIDE_B].curve != NULL};
    RimGap rims[2] = {{.spread = INFINITY}, {.spread = INFINITY}};
    for (Side side = SIDE_A; side <= SIDE_B; side++)
        if (is_piece[side] && !rim_gap(&test->window, pair, side, FINE_SHARE * band, &rims[side]))
            return false;
    budget_spend(test->timeline->motion->initial.pair.budget, 20);
    Side finer = rims[SIDE_A].spread <= rims[SIDE_B].spread ? SIDE_A : SIDE_B;
    const OutlinePart *own = &pair->parts[finer], *other = &pair->parts[!finer];
    /* A capsule has rims only in its caps, and a much longer piece may end before the crossing. */
    bool is_capsule = !other->curve && !vec_equal(other->ends[0], other->ends[1]);
    double least = max2(rims[SIDE_A].least, rims[SIDE_B].least) - test->timeline->gap;
    if (!is_capsule && least > APART_BEYOND_BANDS * band)
        *ruling = RULING_APART;
    else if (is_capsule || other->slack > vec_distance(own->ends[0], own->ends[1]) + band)
        *ruling = dividing(!finer);
    else if (rims[finer].spread <= FINE_SHARE * band)
        *ruling = judge_by_ends(test, pair, is_piece);
    else if (rims[finer].spread >= rims[finer].change || test->window.is_instant)
        *ruling = dividing(finer);
    else
        *ruling = RULING_HALVE;
    return true;
}

static bool has_longer_core(const PartPair *pair, Side side) {
    const OutlinePart *own = &pair->parts[side], *other = &pair->parts[!side];
    return !own->curve &&
           vec_distance(own->ends[0], own->ends[1]) > 2 * vec_distance(other->ends[0], other->ends[1]);
}

/* False if whole circles tell no more than chords do. */
static bool judge_by_circles(IntervalTest *test, const PartPair *pair, Ruling *ruling) {
    const Timeline *timeline = test->timeline;
    double band = test->window.band;
    if (!(pair->parts[SIDE_A].curve || pair->parts[SIDE_B].curve) || pair->parts[SIDE_A].node ||
        pair->parts[SIDE_B].node)
        return false;
    RoundGap round = round_gap(&test->window, pair, FINE_SHARE * band, timeline->motion->initial.pair.budget);
    if (!round.is_circle[SIDE_A] && !round.is_circle[SIDE_B])
        return false;
    double least = round.range.least - timeline->gap, most = round.range.most - timeline->gap;
    Side coarser = coarser_side(&round.pair, band), other = round.is_circle[SIDE_A] ? SIDE_B : SIDE_A;
    double gain = part_coarseness(&round.pair.parts[coarser], band);
    if (least > APART_BEYOND_BANDS * band)
        *ruling = RULING_APART;
    else if (gain == 0 && max2(-least, most) <= CONTACT_WITHIN_BANDS * band)
        *ruling = judge_resting_circles(test, pair, &round);
    else if (judge_by_rims(test, pair, ruling))
        return true;
    else if (gain > 0 && 2 * gain >= most - least)
        *ruling = dividing(coarser);
    else if (most < -CONTACT_WITHIN_BANDS * band && !test->window.is_instant && has_longer_core(pair, other))
        *ruling = dividing(other); /* it crosses the circle, but a half of it may not */
    else
        return false;
    return true;
}

/* The gap between two cores is known to lie in a range, which is wide for two reasons: the parts are coarse
 * (`gain`), or they move (`change`).
 *
 *     its least is beyond the radii and slacks    apart
 *     gain >= change                              divide the coarser part
 *     fine parts that stay within the band,       in contact all through
 *       or stay sunk by far more than `change`
 *     anything else                               halve the interval */
static Ruling judge(IntervalTest *test, const PartPair *pair) {
    const OutlinePart *a = &pair->parts[SIDE_A], *b = &pair->parts[SIDE_B];
    double contact = a->radius + b->radius + test->timeline->gap, band = test->window.band;
    double enough = contact + a->slack + b->slack + APART_BEYOND_BANDS * band;
    View view;
    GapRange range = gap_range(&test->window, pair, enough, &view);
    if (range.least > enough)
        return RULING_APART;
    if (is_crowded(test, a, b) || stays_across(test, pair))
        return RULING_IN_CONTACT;
    Ruling ruling;
    if (judge_by_circles(test, pair, &ruling))
        return ruling;
    double change = range.most - range.least;
    Side coarser = coarser_side(pair, band);
    double gain = part_coarseness(&pair->parts[coarser], band);
    if (gain > 0 && (gain >= change || test->window.is_instant))
        return dividing(coarser);
    bool rests = range.least >= contact - CONTACT_WITHIN_BANDS * band;
    bool stays_sunk = 8 * change <= contact - range.most;
    return gain == 0 && (rests || stays_sunk) && stays_in_contact(test, pair, &view, contact)
               ? RULING_IN_CONTACT
               : RULING_HALVE;
}

/* Settles a pair of parts for the interval, or lists it for the interval's halves. */
static void examine(IntervalTest *test, const PartPair *pair) {
    Timeline *timeline = test->timeline;
    const PosedPair *initial = &timeline->motion->initial.pair;
    if (timeline->ends_at_contact && test->in_contact)
        return;
    Ruling ruling = budget_spend(initial->budget, 10) ? judge(test, pair) : RULING_APART;
    if (ruling == RULING_HALVE && !test->window.is_instant) {
        LIST_PUSH(&timeline->pairs, *pair, initial->budget);
    } else if (ruling >= RULING_DIVIDE_A) {
        Side side = ruling == RULING_DIVIDE_A ? SIDE_A : SIDE_B;
        OutlinePart smaller[MAX_TRACED_EDGES];
        int count = part_divide(&pair->parts[side], posed_pair_outline(initial, side), smaller);
        PartPair finer = *pair;
        for (int i = 0; i < count; i++) {
            finer.parts[side] = smaller[i];
            examine(test, &finer);
        }
    } else {
        test->in_contact |= ruling != RULING_APART;
    }
}

void timeline_open(Timeline *timeline, const RelativeMotion *motion) {
    const PosedPair *initial = &motion->initial.pair;
    timeline->motion = motion;
    timeline->gap = 0;
    timeline->ends_at_contact = false;
    LIST_INIT(&timeline->pairs);
    LIST_INIT(&timeline->stack);
    LIST_PUSH(&timeline->pairs, part_pair_whole(motion), initial->budget);
    LIST_PUSH(&timeline->stack,
              ((PendingInterval){motion_moment(motion, 0), motion_moment(motion, 1), 0, 1, false}),
              initial->budget);
}

void timeline_close(Timeline *timeline) {
    LIST_FREE(&timeline->pairs);
    LIST_FREE(&timeline->stack);
}

static bool has_many_curves(const Shape *shape) {
    return shape_has_poly(shape) && shape->as.poly.outline->arcs;
}

/* Samples need the classifier to judge the rest, and an interval so short that no point's trajectory bends by
 * a distance that matters. The pieces of one curve say nothing of another's, so among many curves it must
 * also be too short to hide a contact, however slow the spin. */
static bool may_sample(const Timeline *timeline, double length) {
    const RelativeMotion *motion = timeline->motion;
    const Shape *a = &motion->shapes[SIDE_A], *b = &motion->shapes[SIDE_B];
    double turning = fabs(motion->rates[SIDE_A]) + fabs(motion->rates[SIDE_B]);
    if (has_many_curves(a) || has_many_curves(b))
        turning = max2(turning, motion->speed / pair_scale(a, b));
    return !timeline->ends_at_contact && length * length * motion->speed * turning <= motion_band(motion);
}

static IntervalTest test_of(Timeline *timeline, const PendingInterval *pending) {
    return (IntervalTest){.timeline = timeline,
                          .window = window_between(timeline->motion, &pending->from, &pending->to),
                          .may_sample = may_sample(timeline, pending->to.t - pending->from.t),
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
            *interval =
                (TimeInterval){pending.from.t, test.window.moments[1].t, pending.to.t, test.in_contact};
            return budget_ok(budget);
        }
        for (int half = 1; half >= 0; half--) {
            PendingInterval next = {test.window.moments[half], test.window.moments[half + 1],
                                    pending.end_pair, timeline->pairs.count, test.in_contact};
            LIST_PUSH(&timeline->stack, next, budget);
        }
    }
    return false;
}

bool timeline_comes_within(const RelativeMotion *motion, double gap) {
    Timeline timeline;
    timeline_open(&timeline, motion);
    timeline.gap = gap;
    timeline.ends_at_contact = true;
    bool in_contact = false;
    for (TimeInterval interval; !in_contact && timeline_next(&timeline, &interval);)
        in_contact = interval.in_contact;
    timeline_close(&timeline);
    return in_contact;
}
