#include "curve/circle_crossings.h"

typedef struct Circle {
    Vec centre;
    double radius;
} Circle;

/* False too for a circle so large that its centre is less exact than its arc. */
static inline bool circle_of(const Track *track, double tolerance, Circle *circle) {
    const Curve *curve = track->arcs[0]->curve;
    if (track->arc_count != 1 || !curve->is_ellipse)
        return false;
    Vec side = curve->terms[0], back = curve->terms[1]; /* see curve_of_half_ellipse */
    Vec skew = vec_cross(side, back) > 0 ? vec_sub(vec_left(side), back) : vec_add(vec_left(side), back);
    circle->centre = vec_step(track->origin, vec_step(curve->origin, back, 0.5), track->signs[0]);
    circle->radius = 0.5 * vec_length(back);
    return vec_max_abs(skew) <= 2 * FORMULA_ROUNDING * circle->radius &&
           FORMULA_ROUNDING * (circle->radius + vec_max_abs(circle->centre)) <= NOISE_SHARE * tolerance;
}

static inline bool is_near_an_end(const Track *track, Vec point, double margin) {
    return min2(vec_max_abs(vec_sub(point, track->ends[0])), vec_max_abs(vec_sub(point, track->ends[1]))) <=
           margin;
}

/* Of a point on the track's circle. */
static inline bool holds(const Track *track, const Circle *circle, Vec point) {
    double along = track_along(track, point);
    return along > 0 && along < track_along(track, track->ends[1]) &&
           (vec_cross(track->axis, vec_sub(point, circle->centre)) > 0) ==
               (vec_cross(track->axis, vec_sub(track->ends[0], circle->centre)) > 0);
}

static inline Vec heading_at(const Track *track, const Circle *circle, Vec point) {
    Vec heading = vec_left(vec_sub(point, circle->centre));
    return vec_dot(heading, track->axis) > 0 ? heading : vec_neg(heading);
}

bool circles_cross(const Track *a, const Track *b, double tolerance, CircleCrossings *crossings) {
    Circle first, second;
    if (!circle_of(a, tolerance, &first) || !circle_of(b, tolerance, &second))
        return false;
    Vec between = vec_sub(second.centre, first.centre);
    double distance = vec_length(between), sum = first.radius + second.radius,
           difference = first.radius - second.radius, clearance = DISTINCT_BANDS * tolerance;
    double depth = min2(sum - distance, distance - fabs(difference));
    crossings->count = 0;
    if (depth <= clearance)
        return depth < -clearance;

    /* By Heron's formula, from the smaller circle, whose centre is the nearer. */
    double height =
        sqrt((sum - distance) * (sum + distance) * (distance - difference) * (distance + difference)) /
        (2 * distance * distance);
    double share = 0.5 * (difference * sum / (distance * distance) + (difference < 0 ? 1 : -1));
    Vec middle = vec_step(difference < 0 ? first.centre : second.centre, between, share);
    double margin = clearance * first.radius * second.radius / (height * distance * distance);
    Vec across = vec_scale(vec_left(between), vec_cross(between, a->axis) > 0 ? height : -height);
    for (int sense = -1; sense <= 1; sense += 2) {
        Vec point = vec_step(middle, across, sense);
        if (is_near_an_end(a, point, margin) || is_near_an_end(b, point, margin))
            return false;
        if (!holds(a, &first, point) || !holds(b, &second, point))
            continue;
        crossings->points[crossings->count] = point;
        crossings->degrees[crossings->count++] =
            vec_cross(heading_at(b, &second, point), heading_at(a, &first, point)) > 0 ? 1 : -1;
    }
    return true;
}
