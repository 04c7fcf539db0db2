#include "query/round_gap.h"

/* False unless the part is a piece of a circle. */
static bool widen_to_disc(OutlinePart *part, double tolerance) {
    if (!part->curve || !part->curve->is_ellipse)
        return false;
    Vec tip = vec_scale(part->curve->terms[1], -0.5), side = vec_left(vec_scale(part->curve->terms[0], 0.5));
    double sum = 0.5 * vec_length(vec_add(tip, side)), difference = 0.5 * vec_distance(tip, side);
    if (min2(sum, difference) > tolerance) /* the semi-axes are sum + difference and |sum - difference| */
        return false;
    Vec centre = vec_sub(part->curve->origin, tip);
    *part = (OutlinePart){.ends = {centre, centre},
                          .direction = {1, 0},
                          .radius = max2(sum, difference),
                          .slack = min2(sum, difference)};
    return true;
}

static double spread_at(const OutlinePart *own, const Vec other[2], const double sags[2]) {
    double widest = 0;
    for (int i = 0; i < 4; i++)
        widest = max2(widest, vec_distance(own->ends[i / 2], other[i % 2]) + sags[i % 2]);
    return widest;
}

/* The cores' ends are never further apart within the window. */
static double widest_spread(const TimeWindow *window, const PartPair *pair) {
    double widest = INFINITY;
    for (Side side = SIDE_A; side <= SIDE_B; side++) {
        View view = view_from(window, pair, side);
        const OutlinePart *own = &pair->parts[side];
        widest = min2(widest,
                      max2(spread_at(own, view.ends[0], view.sags), spread_at(own, view.ends[2], view.sags)));
    }
    return widest;
}

/* Two wheels on their axles, each of which sees the other go round. Pivots move straight, so the square of
 * their distance is a quadratic, and is constant if it is the same three times. */
static bool are_axles(const TimeWindow *window, const PartPair *pair, GapRange distance) {
    double wobble = distance.most - distance.least;
    for (int i = 0; i < 4; i++)
        wobble += vec_distance(pair->parts[i / 2].ends[i % 2], window->accelerations[!(i / 2)].pivot);
    return wobble <= FINE_SHARE * window->band;
}

/* Of a pair in which this side's part is a whole circle. */
static GapRange gap_to_circle(const TimeWindow *window, const PartPair *pair, Side side) {
    const OutlinePart *circle = &pair->parts[side], *other = &pair->parts[!side];
    View view = view_from(window, pair, side);
    GapRange near = {INFINITY, 0}, far = {INFINITY, 0};
    for (int i = 0; i < 3; i++) {
        double distance = vec_length(cores_gap(circle->ends, view.ends[i]));
        near = (GapRange){min2(near.least, distance), max2(near.most, distance)};
        double spread = spread_at(circle, view.ends[i], (double[]){0, 0});
        far = (GapRange){min2(far.least, spread), max2(far.most, spread)};
    }
    if (!are_axles(window, pair, near)) {
        near.least = gap_range(window, pair, INFINITY, &view).least;
        far.most = widest_spread(window, pair);
    }
    double slack = circle->slack + other->slack;
    double beside = circle->radius + other->radius, within = circle->radius - other->radius;
    return near.least - beside >= within - far.most
               ? (GapRange){near.least - beside - slack, near.most - beside}
               : (GapRange){within - far.most - slack, within - far.least};
}

RoundGap round_gap(const TimeWindow *window, const PartPair *pair, double tolerance, Budget *budget) {
    RoundGap best = {.range = {-INFINITY, -INFINITY}};
    for (Side side = SIDE_A; side <= SIDE_B; side++) {
        RoundGap round = {.pair = *pair};
        /* The other part counts as it is, and then as a circle too. */
        for (int i = 0; i < 2 && widen_to_disc(&round.pair.parts[i ? !side : side], tolerance); i++) {
            round.is_circle[i ? !side : side] = true;
            round.range = gap_to_circle(window, &round.pair, side);
            best = round.range.least > best.range.least ? round : best;
            budget_spend(budget, 10);
        }
    }
    return best;
}

/* A circle is nearest to the other part in line with an end of that part's core, or with its nearest point.
 */
static bool piece_reaches(const OutlinePart *piece, const OutlinePart *circle, const Vec core[2],
                          double radius, double gap) {
    Vec centre = circle->ends[0], first = vec_sub(piece->ends[0], centre),
        last = vec_sub(piece->ends[1], centre);
    Vec ways[3] = {cores_gap(circle->ends, core), vec_sub(core[0], centre), vec_sub(core[1], centre)};
    for (int i = 0; i < 6; i++) {
        Vec way = vec_scale(vec_unit(ways[i / 2]), i % 2 ? -circle->radius : circle->radius);
        Vec point = vec_add(centre, way);
        if (vec_dot(way, vec_add(first, last)) > 0 &&
            (vec_cross(first, way) < 0) == (vec_cross(way, last) < 0) &&
            fabs(vec_length(cores_gap((Vec[]){point, point}, core)) - radius) <= gap)
            return true;
    }
    return false;
}

bool round_gap_closes(const RoundGap *round, const TimeWindow *window, const PartPair *pair, double gap) {
    const OutlinePart *whole = round->pair.parts;
    for (Side side = SIDE_A; side <= SIDE_B; side++) {
        View view = view_from(window, &round->pair, side);
        if (round->is_circle[side] &&
            !piece_reaches(&pair->parts[side], &whole[side], view.ends[1], whole[!side].radius, gap))
            return false;
    }
    return true;
}
