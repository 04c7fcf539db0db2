#include "curve/track.h"
#include "math/bracket.h"

#define SQRT_HALF 0.70710678118654752440

Track track_of_arc(const Arc *arc, Vec shift) {
    return (Track){.ends = {vec_add(arc->ends[0], shift), vec_add(arc->ends[1], shift)},
                   .axis = arc->axis,
                   .arc_count = 1,
                   .signs = {1},
                   .arcs = {arc},
                   .origin = shift,
                   .slopes = {arc->slopes[0], arc->slopes[1]}};
}

Track track_reversed(const Track *track) {
    Track reversed = *track;
    reversed.axis = vec_neg(track->axis);
    for (int end = 0; end < 2; end++) {
        reversed.ends[end] = track->ends[1 - end];
        if (track_is_curved(track))
            reversed.slopes[end] = track->slopes[1 - end];
    }
    return reversed;
}

Track track_mapped(const Track *track, Vec point, int sign) {
    Track mapped = *track;
    Lanes base = {point.x, point.y}, factor = lanes_both(sign);
    lanes_store(&mapped.axis, lanes_load(&track->axis) * factor);
    for (int end = 0; end < 2; end++)
        lanes_store(&mapped.ends[end], base + lanes_load(&track->ends[end]) * factor);
    if (track_is_curved(track))
        lanes_store(&mapped.origin, base + lanes_load(&track->origin) * factor);
    for (int i = 0; i < track->arc_count; i++)
        mapped.signs[i] = (signed char)(track->signs[i] * sign);
    return mapped;
}

bool track_difference(const Track *a, const Track *b, Track *difference) {
    double low = max2(track_least_slope(a), track_least_slope(b)),
           high = min2(track_greatest_slope(a), track_greatest_slope(b));
    if (vec_cross(a->axis, b->axis) != 0 || low >= high)
        return false;
    INVARIANT(a->arc_count + b->arc_count <= MAX_TRACK_ARCS);
    *difference = *a;
    difference->origin = vec_sub(a->origin, b->origin);
    for (int i = 0; i < b->arc_count; i++) {
        difference->signs[difference->arc_count] = (signed char)-b->signs[i];
        difference->arcs[difference->arc_count++] = b->arcs[i];
    }
    difference->slopes[0] = low;
    difference->slopes[1] = high;
    return true;
}

Track track_between(const Track *track, const Sample *from, const Sample *to) {
    Track piece = *track;
    piece.ends[0] = from->point;
    piece.ends[1] = to->point;
    piece.slopes[0] = from->slope;
    piece.slopes[1] = to->slope;
    if (track_along(&piece, to->point) < 0)
        piece.axis = vec_neg(piece.axis);
    return piece;
}

bool track_has_direction(const Track *track, Vec direction, double *slope) {
    if (vec_dot(track->axis, direction) == 0)
        return false;
    *slope = slope_against(track->axis, direction);
    return *slope >= track_least_slope(track) && *slope <= track_greatest_slope(track);
}

static Vec tangent_at(const Track *track, double slope) {
    Vec direction = direction_of_slope(track->axis, slope);
    return vec_scale(direction, 1 / vec_length(direction));
}

Vec track_end_tangent(const Track *track, int end) {
    return track_is_curved(track) ? tangent_at(track, track->slopes[end]) : track->axis;
}

void track_triangle(const Track *track, Vec triangle[3]) {
    triangle[0] = triangle[2] = track->ends[0];
    triangle[1] = track->ends[1];
    if (!track_is_curved(track))
        return;
    Vec chord = vec_sub(track->ends[1], track->ends[0]);
    Vec first = direction_of_slope(track->axis, track->slopes[0]);
    Vec last = direction_of_slope(track->axis, track->slopes[1]);
    double reach = vec_cross(chord, last) / vec_cross(first, last);
    triangle[2] = vec_step(track->ends[0], first, clamp(reach, 0, 0.5 * vec_dot(chord, track->axis)));
}

Sample track_sample(const Track *track, double slope, double *radii) {
    INVARIANT(track->arc_count >= 1 && track->arc_count <= MAX_TRACK_ARCS);
    Sample sample = {slope, track->origin, tangent_at(track, slope), 0};
    for (int i = 0; i < track->arc_count; i++) {
        const Arc *arc = track->arcs[i];
        double radius;
        sample.point = vec_step(sample.point, arc_at_slope(arc, slope, &radius), track->signs[i]);
        radius = radius * track->signs[i] * arc->bend * arc->axis.x * track->axis.x;
        sample.radius += radius;
        if (radii)
            radii[i] = radius;
    }
    return sample;
}

Vec track_point(const Track *track, double slope) {
    Vec point = track->origin;
    for (int i = 0; i < track->arc_count; i++)
        point = vec_step(point, arc_at_slope(track->arcs[i], slope, NULL), track->signs[i]);
    return point;
}

Sample track_end(const Track *track, int end) {
    return (Sample){track->slopes[end], track->ends[end], track_end_tangent(track, end), 0};
}

/* The place on `track` that is level with the point, and how far to its left the point lies. */
static double height_over(const Track *track, Vec point, Sample *below) {
    if (track_is_curved(track))
        *below = track_at(track, track_along(track, point));
    else
        *below = (Sample){0, track->ends[0], track->axis, INFINITY};
    return vec_cross(below->tangent, vec_sub(point, below->point));
}

static Sample interpolate(const Sample ends[2], const double heights[2]) {
    double share = clamp(heights[0] / (heights[0] - heights[1]), 0, 1);
    Sample sample = ends[share > 0.5];
    sample.point = vec_step(ends[0].point, vec_sub(ends[1].point, ends[0].point), share);
    return sample;
}

/* Newton's method on the slope, kept within a bracket. Near an inflection the slope cannot name every point,
 * so the last step is taken along the tangent. */
Sample track_crossing(const Track *track, const Sample *from, const Sample *to, const Track *other) {
    Sample ends[2] = {*from, *to}, below;
    double heights[2] = {height_over(other, from->point, &below), height_over(other, to->point, &below)};
    if (heights[0] == 0 || (heights[0] < 0) == (heights[1] < 0))
        return ends[fabs(heights[1]) < fabs(heights[0])];
    double size = vec_max_abs(vec_sub(to->point, from->point));
    double rounding = UNIT_RESOLUTION * max2(vec_max_abs(from->point), vec_max_abs(to->point));

    Bracket bracket = bracket_of(from->slope, heights[0], to->slope, heights[1]);
    double guess = bracket_secant(&bracket), last_step = 0;
    while (bracket_advance(&bracket, guess)) {
        last_step = bracket.x == guess ? last_step : 0;
        Sample sample = track_sample(track, bracket.x, NULL);
        double height = height_over(other, sample.point, &below);
        double step = -height / vec_cross(below.tangent, sample.tangent);
        guess = sample.slope + step / sample.radius * (1 + sample.slope * sample.slope);
        /* The radius is trusted only once it has led here: beside a cusp it can change within the step. */
        bool converges = fabs(step) <= min2(TRACK_NEWTON_STEP * size, 0.1 * last_step);
        if (converges && step * step <= rounding * min2(fabs(sample.radius), fabs(below.radius))) {
            sample.slope = clamp(guess, track_least_slope(track), track_greatest_slope(track));
            sample.point = vec_step(sample.point, sample.tangent, step);
            sample.tangent = tangent_at(track, sample.slope);
            return sample;
        }
        if (fabs(height) <= rounding)
            return sample;
        int end = bracket_narrow(&bracket, height);
        last_step = fabs(step);
        ends[end] = sample;
        heights[end] = height;
    }
    return interpolate(ends, heights);
}

/* The place on a track of one arc that is level with a point. That arc's own parameter leads there more
 * quickly than its slope. False beside a cusp. */
static bool sample_one_arc(const Track *track, Vec level, Sample *sample) {
    const Arc *arc = track->arcs[0];
    double t = arc_parameter_at(arc, vec_scale(vec_sub(level, track->origin), track->signs[0]));
    if (t <= arc->t[0] || t >= arc->t[1] || curve_nearly_stops(arc->curve, t))
        return false;
    double slope = clamp(slope_against(arc->axis, curve_velocity(arc->curve, t)), track_least_slope(track),
                         track_greatest_slope(track));
    *sample = (Sample){
        slope, vec_step(track->origin, curve_point(arc->curve, t), track->signs[0]), tangent_at(track, slope),
        curve_radius(arc->curve, t) * track->signs[0] * arc->bend * arc->axis.x * track->axis.x};
    return true;
}

Sample track_at(const Track *track, double along) {
    if (!track_is_curved(track))
        return (Sample){0, vec_step(track->ends[0], track->axis, along), track->axis, INFINITY};
    Vec unit_axis = vec_scale(track->axis, SQRT_HALF);
    double beyond = along - track_along(track, track->ends[1]);
    if (along < 0 || beyond > 0) {
        int end = along >= 0;
        Vec point = vec_step(track->ends[end], track->axis, 0.5 * (end ? beyond : along));
        return (Sample){track->slopes[end], point, unit_axis, INFINITY};
    }
    Vec level = vec_step(track->ends[0], track->axis, 0.5 * along);
    Sample found;
    if (track->arc_count == 1 && sample_one_arc(track, level, &found))
        return found;
    Track across = track_straight(level, level, vec_left(unit_axis));
    Sample from = track_end(track, 0), to = track_end(track, 1);
    return track_crossing(track, &from, &to, &across);
}

/* The side of a point that lies more than `margin` outside the track's triangle, or else 0. */
static double side_by_triangle(const Track *track, Vec point, double margin) {
    double bend = track->slopes[1] > track->slopes[0] ? 1 : -1;
    Vec chord = vec_sub(track->ends[1], track->ends[0]);
    if (bend * vec_cross(chord, vec_sub(point, track->ends[0])) > 1.5 * margin * vec_max_abs(chord))
        return bend;
    for (int end = 0; end < 2; end++) {
        Vec direction = direction_of_slope(track->axis, track->slopes[end]);
        if (bend * vec_cross(direction, vec_sub(point, track->ends[end])) < -2 * margin)
            return -bend;
    }
    return 0;
}

double track_side(const Track *track, Vec point) {
    double side = track_is_curved(track) ? side_by_triangle(track, point, 0) : 0;
    Sample below;
    return side != 0 ? side : height_over(track, point, &below);
}

bool track_is_near(const Track *track, Vec point, double tolerance, Vec *foot) {
    if (!aabb_near(track_aabb(track), (Aabb){point, point}, tolerance))
        return false;
    double along = track_along(track, point), length = track_along(track, track->ends[1]);
    if (along <= 0 || along >= length) {
        *foot = track->ends[along > 0];
        return vec_distance(*foot, point) <= tolerance;
    }
    if (track_is_curved(track) && side_by_triangle(track, point, tolerance) != 0)
        return false;
    Sample below = track_at(track, along);
    Vec offset = vec_sub(point, below.point);
    *foot = vec_step(below.point, below.tangent, vec_dot(offset, below.tangent));
    return fabs(vec_cross(below.tangent, offset)) <= tolerance;
}
