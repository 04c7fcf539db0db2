/* A separating axis test over a window of time. Over a time h, the gap along a fixed axis falls below the
 * line between its two end values by at most K h^2 / 8, where K bounds the acceleration: the error of linear
 * interpolation. Axes are fixed in either shape and K is taken for each end of a core, so a pivot that rests
 * on a face is settled at once. */
#include "query/part_gap.h"

/* Not a half, so that no simple spin brings all the samples of a window to the same place. */
#define MIDDLE 0.4817

PartPair part_pair_whole(const RelativeMotion *motion) {
    const PosedPair *initial = &motion->initial.pair;
    return (PartPair){{part_of_shape(&motion->shapes[SIDE_A], posed_pair_outline(initial, SIDE_A)),
                       part_of_shape(&motion->shapes[SIDE_B], posed_pair_outline(initial, SIDE_B))}};
}

TimeWindow window_between(const RelativeMotion *motion, const Moment *from, const Moment *to) {
    double length = to->t - from->t, middle = from->t + MIDDLE * length, band = motion_band(motion);
    return (TimeWindow){.moments = {*from, motion_moment(motion, middle), *to},
                        .accelerations = {motion_acceleration(motion, SIDE_A, from->t, to->t),
                                          motion_acceleration(motion, SIDE_B, from->t, to->t)},
                        .rates = {motion->rates[SIDE_A], motion->rates[SIDE_B]},
                        .sag = length * length / 8,
                        .band = band,
                        .is_instant = middle <= from->t || middle >= to->t ||
                                      length * motion->speed <= FINE_SHARE * band};
}

View view_from(const TimeWindow *window, const PartPair *pair, Side side) {
    const Acceleration *acceleration = &window->accelerations[side];
    View view;
    for (int end = 0; end < 2; end++) {
        Vec point = pair->parts[!side].ends[end];
        for (int i = 0; i < 3; i++)
            view.ends[i][end] = pose_apply(window->moments[i].seen_from[side], point);
        view.sags[end] = window->sag * (acceleration->common +
                                        acceleration->by_radius * vec_distance(point, acceleration->pivot));
    }
    return view;
}

GapRange gap_along(const OutlinePart *own, const View *view, Vec axis) {
    double reach = max2(0, vec_dot(axis, vec_sub(own->ends[1], own->ends[0]))), gaps[3][2], most = -INFINITY;
    for (int i = 0; i < 3; i++) {
        for (int end = 0; end < 2; end++)
            gaps[i][end] = vec_dot(axis, vec_sub(view->ends[i][end], own->ends[0])) - reach;
        most = max2(most, min2(gaps[i][0], gaps[i][1]));
    }
    return (GapRange){min2(lowest_between(gaps[0][0], gaps[2][0], view->sags[0]),
                           lowest_between(gaps[0][1], gaps[2][1], view->sags[1])),
                      most};
}

static Vec toward(Vec axis, const OutlinePart *own, const View *view) {
    Vec between = vec_sub(vec_mid(view->ends[1][0], view->ends[1][1]), vec_mid(own->ends[0], own->ends[1]));
    return vec_dot(axis, between) < 0 ? vec_neg(axis) : axis;
}

GapRange gap_across(const OutlinePart *own, const View *view) {
    return gap_along(own, view, toward(vec_left(own->direction), own, view));
}

static GapRange wider(GapRange a, GapRange b) {
    return (GapRange){max2(a.least, b.least), max2(a.most, b.most)};
}

GapRange gap_in_view(const OutlinePart *own, const View *view, double enough, double band) {
    Vec way = cores_gap(own->ends, view->ends[1]);
    bool are_apart = vec_max_abs(way) > NOISE_SHARE * band;
    GapRange range = gap_along(own, view, are_apart ? vec_unit(way) : toward(own->direction, own, view));
    return range.least <= enough ? wider(range, gap_across(own, view)) : range;
}

GapRange gap_range(const TimeWindow *window, const PartPair *pair, double enough, View *view) {
    GapRange best = {-INFINITY, -INFINITY};
    for (int side = SIDE_B; side >= SIDE_A && best.least <= enough; side--) {
        *view = view_from(window, pair, (Side)side);
        best = wider(best, gap_in_view(&pair->parts[side], view, enough, window->band));
    }
    return best;
}
