#include "query/round_gap.h"

/* False unless the part is a piece of a circle. */
static bool widen_to_disc(OutlinePart *part, double tolerance) {
    if (!part->curve || !part->curve->is_ellipse)
        return false;
    Vec tip = vec_scale(part->curve->terms[1], -0.5), side = vec_left(vec_scale(part->curve->terms[0], 0.5));
    double sum = 0.5 * vec_length(vec_add(tip, side)), difference = 0.5 * vec_distance(tip, side);
    if (min2(sum, difference) > tolerance) /* the semi-axes are sum + difference and |sum - difference| */
        return false;
    *part = part_of_point(vec_sub(part->curve->origin, tip));
    part->radius = max2(sum, difference);
    part->slack = min2(sum, difference);
    return true;
}

bool part_is_round(const OutlinePart *part, double tolerance) {
    OutlinePart whole = *part;
    return part->radius > 0 || widen_to_disc(&whole, tolerance);
}

static double farthest_at(const OutlinePart *own, const Vec other[2], const double sags[2]) {
    double distance = 0;
    for (int i = 0; i < 4; i++)
        distance = max2(distance, vec_distance(own->ends[i / 2], other[i % 2]) + sags[i % 2]);
    return distance;
}

/* The cores' ends are never further apart within the window. */
static double farthest(const OutlinePart *own, const View *view) {
    return max2(farthest_at(own, view->ends[0], view->sags), farthest_at(own, view->ends[2], view->sags));
}

/* A circle that spins about its centre looks the same at every angle, so its view may leave that spin out.
 * The other shape's pivot then moves straight, and does not go round it. False for any other circle, and
 * unless both spin: a shape without spin has such a view already. */
static bool undo_own_spin(const TimeWindow *window, const PartPair *pair, Side side, View *view) {
    Vec axle = window->accelerations[!side].pivot;
    if (window->rates[side] == 0 || window->rates[!side] == 0 ||
        vec_distance(pair->parts[side].ends[0], axle) > FINE_SHARE * window->band)
        return false;
    for (int i = 0; i < 3; i += 2) {
        double angle = window->rates[side] * (window->moments[i].t - window->moments[1].t);
        Vec turn = {cos(angle), sin(angle)};
        for (int end = 0; end < 2; end++)
            view->ends[i][end] = vec_add(axle, vec_turn(vec_sub(view->ends[i][end], axle), turn));
    }
    for (int end = 0; end < 2; end++)
        view->sags[end] = window->sag * window->rates[!side] * window->rates[!side] *
                          vec_distance(pair->parts[!side].ends[end], window->accelerations[side].pivot);
    return true;
}

/* Of a pair in which this side's part is a whole circle. */
static GapRange gap_to_circle(const TimeWindow *window, const PartPair *pair, Side side) {
    const OutlinePart *circle = &pair->parts[side], *other = &pair->parts[!side];
    View view = view_from(window, pair, side);
    GapRange near = {INFINITY, 0}, far = {INFINITY, 0};
    for (int i = 0; i < 3; i++) {
        double distance = vec_length(cores_gap(circle->ends, view.ends[i]));
        near = (GapRange){min2(near.least, distance), max2(near.most, distance)};
        double reach = farthest_at(circle, view.ends[i], (double[]){0, 0});
        far = (GapRange){min2(far.least, reach), max2(far.most, reach)};
    }
    View back = view_from(window, pair, !side);
    far.most = min2(farthest(circle, &view), farthest(other, &back));
    near.least = max2(gap_in_view(circle, &view, INFINITY, window->band).least,
                      gap_in_view(other, &back, INFINITY, window->band).least);
    if (undo_own_spin(window, pair, side, &view)) {
        Vec axis = vec_unit(cores_gap(circle->ends, view.ends[1]));
        near.least = max2(near.least, gap_along(circle, &view, axis).least);
        far.most = min2(far.most, farthest(circle, &view));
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

/* Beyond this share of the radius, chords part two circles about as soon. */
#define NEAR_CENTRES (1.0 / 16)

/* The power of a point of one circle with respect to another is linear in the point, and its gradient is
 * twice the way between the centres. So a piece's gap lies between those of its ends, but for its slack times
 * the small ratio of that way to the radius. */
bool rim_gap(const TimeWindow *window, const PartPair *pair, Side side, double tolerance, RimGap *rim) {
    PartPair whole = *pair;
    const OutlinePart *piece = &pair->parts[side], *own = &whole.parts[side], *other = &whole.parts[!side];
    if (!widen_to_disc(&whole.parts[side], tolerance) ||
        !(other->radius > 0 || widen_to_disc(&whole.parts[!side], tolerance)))
        return false;
    View view = view_from(window, &whole, side);
    double sag = max2(view.sags[0], view.sags[1]), between = 0;
    for (int i = 0; i < 3; i++)
        between = max2(between, vec_length(cores_gap(own->ends, view.ends[i])) + sag);
    if (max2(between, fabs(own->radius - other->radius)) > NEAR_CENTRES * own->radius)
        return false;

    double ratio = between / (own->radius - between), gaps[2][3], low = INFINITY, high = -INFINITY;
    *rim = (RimGap){0, 0, 0};
    for (int end = 0; end < 2; end++) {
        OutlinePart point = part_of_point(piece->ends[end]);
        for (int i = 0; i < 3; i++)
            gaps[end][i] = vec_distance(view.ends[i][0], point.ends[0]);
        double least = gap_along(&point, &view, vec_unit(vec_sub(view.ends[1][0], point.ends[0]))).least;
        double most = farthest(&point, &view);
        rim->change = max2(rim->change, most - least);
        low = min2(low, least - other->radius);
        high = max2(high, most - other->radius);
    }
    for (int i = 0; i < 3; i++)
        rim->spread = max2(rim->spread, fabs(gaps[1][i] - gaps[0][i]));
    rim->spread += ratio * piece->slack + sag * vec_distance(piece->ends[0], piece->ends[1]) / own->radius;
    rim->least = max2(low, -high) - ratio * piece->slack - 2 * own->slack - other->slack;
    return true;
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
