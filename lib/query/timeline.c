/* Over a time h, the gap along a fixed axis falls below the line between its two end values by at most K h^2
 * / 8, where K bounds the acceleration. A pair of parts is settled for a period if that keeps them apart, or
 * keeps them from sinking while they touch. Otherwise the parts are divided, or the period is. Axes are fixed
 * in either shape and K is taken for each end of a core, so a pivot that rests on a face is settled at once.
 */
#include "query/timeline.h"

/* In bands. The two ranges overlap, so that no gap is too near a limit to be settled. */
#define APART_BEYOND 0.75
#define CONTACT_WITHIN 1.25
#define FLAT 0.0625

/* Not a half, so that no simple spin brings all the samples of a period to the same place. */
#define MIDDLE 0.4817

/* Two copies of a curve would have to be divided into a million pieces as they part. Once their gap changes
 * linearly all along them, this many pieces stand for the rest, and the classifier judges the whole. */
#define MAX_CLOSE_CURVES 128

typedef struct Look {
    Timeline *timeline;
    Moment moments[3];
    Acceleration accelerations[2];
    double sag; /* h^2 / 8 */
    double band;
    bool is_instant; /* too short to divide */
    bool is_linear;  /* so short that no point's path bends by a distance that matters */
    int close_curves;
    bool in_contact;
} Look;

/* The other part's core, as one side sees it at the three moments. */
typedef struct View {
    Vec ends[3][2];
    double sags[2];
} View;

/* The gap between two cores: what some axis guarantees all through a period, and the widest seen at a moment.
 */
typedef struct Separation {
    double least, most;
} Separation;

static View view_from(const Look *look, const PartPair *pair, Side side) {
    const Acceleration *acceleration = &look->accelerations[side];
    View view;
    for (int end = 0; end < 2; end++) {
        Vec point = pair->parts[!side].ends[end];
        for (int i = 0; i < 3; i++)
            view.ends[i][end] = pose_apply(look->moments[i].seen_from[side], point);
        view.sags[end] = look->sag * (acceleration->common +
                                      acceleration->by_radius * vec_distance(point, acceleration->pivot));
    }
    return view;
}

static double lowest_between(double first, double last, double sag) {
    double rise = last - first;
    return fabs(rise) >= 4 * sag ? min2(first, last) : 0.5 * (first + last) - sag - rise * rise / (16 * sag);
}

static void try_axis(const Part *own, const View *view, Vec axis, Separation *best) {
    double reach = max2(0, vec_dot(axis, vec_sub(own->ends[1], own->ends[0]))), gaps[3][2], most = -INFINITY;
    for (int i = 0; i < 3; i++) {
        for (int end = 0; end < 2; end++)
            gaps[i][end] = vec_dot(axis, vec_sub(view->ends[i][end], own->ends[0])) - reach;
        most = max2(most, min2(gaps[i][0], gaps[i][1]));
    }
    double least = min2(lowest_between(gaps[0][0], gaps[2][0], view->sags[0]),
                        lowest_between(gaps[0][1], gaps[2][1], view->sags[1]));
    *best = (Separation){max2(best->least, least), max2(best->most, most)};
}

static Vec toward(Vec axis, const Part *own, const View *view) {
    Vec between = vec_sub(vec_mid(view->ends[1][0], view->ends[1][1]), vec_mid(own->ends[0], own->ends[1]));
    return vec_dot(axis, between) < 0 ? vec_neg(axis) : axis;
}

/* Stops as soon as one axis shows more than `enough`. Leaves A's view in `view`. */
static Separation separate(const Look *look, const PartPair *pair, double enough, View *view) {
    Separation best = {-INFINITY, -INFINITY};
    for (int side = SIDE_B; side >= SIDE_A && best.least <= enough; side--) {
        const Part *own = &pair->parts[side];
        *view = view_from(look, pair, (Side)side);
        Vec way = cores_gap(own->ends, view->ends[1]);
        try_axis(own, view,
                 vec_max_abs(way) > look->band / 64 ? vec_unit(way) : toward(own->direction, own, view),
                 &best);
        if (best.least <= enough)
            try_axis(own, view, toward(vec_left(own->direction), own, view), &best);
    }
    return best;
}

/* The ends of a curve's pieces are no events, so one piece may hand a contact to the next within a period. */
static bool glides(const Look *look, const PartPair *pair, double contact) {
    for (Side side = SIDE_A; side <= SIDE_B && (pair->parts[SIDE_A].curve || pair->parts[SIDE_B].curve);
         side++) {
        const Part *own = &pair->parts[side];
        View view = view_from(look, pair, side);
        Separation across = {-INFINITY, -INFINITY};
        try_axis(own, &view, toward(vec_left(own->direction), own, &view), &across);
        if (!vec_equal(own->ends[0], own->ends[1]) &&
            max2(contact - across.least, across.most - contact) <= CONTACT_WITHIN * look->band)
            return true;
    }
    return false;
}

/* `view` is A's. */
static bool stays_in_contact(const Look *look, const PartPair *pair, const View *view, double contact) {
    int near = 0;
    for (int i = 0; i < 3; i++)
        near += vec_length(cores_gap(pair->parts[SIDE_A].ends, view->ends[i])) <=
                contact + CONTACT_WITHIN * look->band;
    return near == 3 || (near > 0 && glides(look, pair, contact));
}

/* Whether the other part's ends stay on opposite sides of this side's part. */
static bool stays_astride(const Look *look, const PartPair *pair, Side side) {
    const Part *own = &pair->parts[side];
    View view = view_from(look, pair, side);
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
static bool stays_across(const Look *look, const PartPair *pair) {
    const Couple *couple = &look->timeline->swing->rest.couple;
    return (couple_outline(couple, SIDE_A)->pinched || couple_outline(couple, SIDE_B)->pinched) &&
           !pair->parts[SIDE_A].node && !pair->parts[SIDE_B].node && stays_astride(look, pair, SIDE_A) &&
           stays_astride(look, pair, SIDE_B);
}

/* How much dividing the part could show. */
static double coarseness(const Look *look, const Part *part) {
    if (part->node)
        return part->slack + 0.25 * vec_distance(part->ends[0], part->ends[1]) + look->band;
    return part->slack > FLAT * look->band ? part->slack : 0;
}

static void examine(Look *look, const PartPair *pair) {
    Timeline *timeline = look->timeline;
    const Couple *couple = &timeline->swing->rest.couple;
    if (!work_spend(couple->work, 10))
        return;
    const Part *a = &pair->parts[SIDE_A], *b = &pair->parts[SIDE_B];
    double contact = a->radius + b->radius + timeline->gap, band = look->band;
    double enough = contact + a->slack + b->slack + APART_BEYOND * band;
    View view;
    Separation separation = separate(look, pair, enough, &view);
    if (separation.least > enough)
        return;

    bool is_crowded = look->is_linear && a->curve && b->curve && ++look->close_curves > MAX_CLOSE_CURVES;
    if (is_crowded || stays_across(look, pair)) {
        look->in_contact = true;
        return;
    }
    double change = separation.most - separation.least;
    Side coarser = coarseness(look, a) >= coarseness(look, b) ? SIDE_A : SIDE_B;
    double gain = coarseness(look, &pair->parts[coarser]);
    if (gain > 0 && (gain >= change || look->is_instant)) {
        Part smaller[MAX_TRACED_EDGES];
        int count = part_divide(&pair->parts[coarser], couple_outline(couple, coarser), smaller);
        PartPair finer = *pair;
        for (int i = 0; i < count; i++) {
            finer.parts[coarser] = smaller[i];
            examine(look, &finer);
        }
        return;
    }
    bool rests = separation.least >= contact - CONTACT_WITHIN * band;
    bool stays_sunk = 8 * change <= contact - separation.most;
    if (look->is_instant ||
        (gain == 0 && (rests || stays_sunk) && stays_in_contact(look, pair, &view, contact)))
        look->in_contact = true;
    else
        LIST_PUSH(&timeline->pairs, *pair, couple->work);
}

void timeline_open(Timeline *timeline, const Swing *swing, double gap) {
    const Couple *couple = &swing->rest.couple;
    timeline->swing = swing;
    timeline->gap = gap;
    LIST_INIT(&timeline->pairs);
    LIST_INIT(&timeline->periods);
    PartPair whole = {{part_of_shape(&swing->shapes[SIDE_A], couple_outline(couple, SIDE_A)),
                       part_of_shape(&swing->shapes[SIDE_B], couple_outline(couple, SIDE_B))}};
    LIST_PUSH(&timeline->pairs, whole, couple->work);
    LIST_PUSH(&timeline->periods, ((Period){swing_moment(swing, 0), swing_moment(swing, 1), 0, 1, false}),
              couple->work);
}

void timeline_close(Timeline *timeline) {
    LIST_FREE(&timeline->pairs);
    LIST_FREE(&timeline->periods);
}

static Look look_at(Timeline *timeline, const Period *period) {
    const Swing *swing = timeline->swing;
    double from = period->from.t, to = period->to.t, middle = from + MIDDLE * (to - from);
    double turning = fabs(swing->rates[SIDE_A]) + fabs(swing->rates[SIDE_B]);
    return (Look){.timeline = timeline,
                  .moments = {period->from, swing_moment(swing, middle), period->to},
                  .accelerations = {swing_acceleration(swing, SIDE_A, from, to),
                                    swing_acceleration(swing, SIDE_B, from, to)},
                  .sag = (to - from) * (to - from) / 8,
                  .band = swing_band(swing),
                  .is_instant =
                      middle <= from || middle >= to || (to - from) * swing->speed <= swing_band(swing) / 16,
                  .is_linear = (to - from) * (to - from) * swing->speed * turning <= swing_band(swing),
                  .in_contact = period->in_contact};
}

bool timeline_next(Timeline *timeline, Spell *spell) {
    Work *work = timeline->swing->rest.couple.work;
    while (timeline->periods.count > 0 && work_spend(work, 10)) {
        Period period = timeline->periods.items[--timeline->periods.count];
        Look look = look_at(timeline, &period);
        timeline->pairs.count = period.end_pair; /* those above belonged to earlier periods */
        for (size_t i = period.first_pair; i < period.end_pair; i++) {
            PartPair pair = timeline->pairs.items[i]; /* the list may move */
            examine(&look, &pair);
        }
        if (timeline->pairs.count == period.end_pair) {
            *spell = (Spell){period.from.t, look.moments[1].t, period.to.t, look.in_contact};
            return work_ok(work);
        }
        for (int half = 1; half >= 0; half--) {
            Period next = {look.moments[half], look.moments[half + 1], period.end_pair, timeline->pairs.count,
                           look.in_contact};
            LIST_PUSH(&timeline->periods, next, work);
        }
    }
    return false;
}
