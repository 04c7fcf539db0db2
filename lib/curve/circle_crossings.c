#include "curve/circle_crossings.h"

#include "curve/round_track.h"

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
    if (!track_circle(a, tolerance, &first) || !track_circle(b, tolerance, &second))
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

bool circle_crosses_span(const Track *a, const Track *b, double tolerance, CircleCrossings *crossings) {
    const Track *arc = track_is_curved(a) ? a : b, *span = arc == a ? b : a;
    Circle circle;
    if (!track_circle(arc, tolerance, &circle))
        return false;
    Vec centre = vec_unturn(vec_sub(circle.centre, span->ends[0]), span->axis);
    double clearance = DISTINCT_BANDS * tolerance, length = track_along(span, span->ends[1]);
    double depth = circle.radius - fabs(centre.y);
    crossings->count = 0;
    if (depth <= clearance)
        return depth < -clearance;
    double half_chord = sqrt(depth * (circle.radius + fabs(centre.y))),
           margin = clearance * circle.radius / half_chord;
    bool is_backward = vec_dot(arc->axis, span->axis) < 0;
    for (int i = 0; i < 2; i++) {
        double along = centre.x + (i != is_backward ? half_chord : -half_chord);
        if (along < -margin || along > length + margin)
            continue;
        Vec point = vec_step(span->ends[0], span->axis, along);
        if (along <= margin || along >= length - margin || is_near_an_end(arc, point, margin))
            return false;
        if (!holds(arc, &circle, point))
            continue;
        bool arc_goes_left = vec_cross(span->axis, heading_at(arc, &circle, point)) > 0;
        crossings->points[crossings->count] = point;
        crossings->degrees[crossings->count++] = arc_goes_left == (arc == a) ? 1 : -1;
    }
    return true;
}
