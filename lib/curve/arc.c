/* A point is found from its slope in closed form, as the heading is a quadratic in t. */
#include "curve/arc.h"
#include "math/polynomial.h"

/* Stands for the endless radius at an inflection, so that radii can be added without a NaN. */
#define HUGE_RADIUS 1e100

/* Above this share of its top speed, a cubic's heading has all but three of its digits. */
#define SLOW_CURVE_SPEED 1e-3

/* Below this share its terms cancel so far that plain sums would make the slope wobble along an arc. */
#define CANCELLING_SPEED 1e-2

Curve curve_of_cubic(const Vec control[4]) {
    Vec first = vec_sub(control[1], control[0]), second = vec_sub(control[2], control[1]);
    Vec third = vec_sub(control[3], control[2]);
    Vec linear = vec_scale(first, 3), square = vec_scale(vec_sub(second, first), 3);
    Vec cube = vec_sub(vec_sub(third, second), vec_sub(second, first));
    return (Curve){
        control[0], {linear, square, cube}, {linear, vec_scale(square, 2), vec_scale(cube, 3)}, false};
}

Curve curve_of_half_ellipse(Vec centre, Vec tip, Vec side) {
    return (Curve){vec_add(centre, tip),
                   {vec_scale(side, 2), vec_scale(tip, -2), {0, 0}},
                   {vec_scale(side, 2), vec_scale(tip, -4), vec_scale(side, -2)},
                   true};
}

static double weight(const Curve *curve, double t) {
    return curve->is_ellipse ? 1 + t * t : 1;
}

static Vec quadratic(const Vec terms[3], double t) {
    return vec_step(terms[0], vec_step(terms[1], terms[2], t), t);
}

/* Compensated Horner (Graillat, Langlois and Louvet): what each step's rounding lost is added at the end. */
static double exact_quadratic(double constant, double linear, double square, double t) {
    double value = square, lost = 0;
    for (int power = 1; power >= 0; power--) {
        double term = power ? linear : constant, product = value * t, sum = product + term,
               taken = sum - product;
        lost = lost * t + fma(value, t, -product) + ((product - (sum - taken)) + (term - taken));
        value = sum;
    }
    return value + lost;
}

static Heading exact_heading(const Curve *curve, double t) {
    const Vec *h = curve->heading;
    return (Heading){{exact_quadratic(h[0].x, h[1].x, h[2].x, t), exact_quadratic(h[0].y, h[1].y, h[2].y, t)},
                     {fma(2 * t, h[2].x, h[1].x), fma(2 * t, h[2].y, h[1].y)}};
}

static inline Heading heading_at(const Curve *curve, double t) {
    Vec way = quadratic(curve->heading, t);
    if (!curve->is_ellipse && vec_max_abs(way) <= CANCELLING_SPEED * curve_top_speed(curve))
        return exact_heading(curve, t);
    return (Heading){way, curve_heading_change(curve, t)};
}

Heading curve_heading(const Curve *curve, double t) {
    return heading_at(curve, t);
}

Vec curve_point(const Curve *curve, double t) {
    return vec_step(curve->origin, quadratic(curve->terms, t), curve->is_ellipse ? t / (1 + t * t) : t);
}

Vec curve_velocity(const Curve *curve, double t) {
    double w = weight(curve, t);
    return vec_scale(quadratic(curve->heading, t), 1 / (w * w));
}

/* Gauss-Legendre quadrature with five nodes, on each of eight parts. */
double curve_length(const Curve *curve, double from, double to) {
    static const double nodes[] = {-0.906179845938664, -0.5384693101056831, 0, 0.5384693101056831,
                                   0.906179845938664};
    static const double weights[] = {0.23692688505618908, 0.47862867049936647, 0.5688888888888889,
                                     0.47862867049936647, 0.23692688505618908};
    double half = (to - from) / 16, sum = 0;
    for (int part = 0; part < 8; part++)
        for (int i = 0; i < 5; i++)
            sum += weights[i] * vec_length(curve_velocity(curve, from + half * (2 * part + 1 + nodes[i])));
    return sum * half;
}

/* Where the heading vanishes, the first derivative that does not gives the direction. */
static Vec cusp_tangent(const Curve *curve, double t, double sense) {
    Vec change = curve_heading_change(curve, t);
    bool vanishes = vec_max_abs(change) <= NEAR_CUSP_SPEED * vec_max_abs(curve->heading[2]);
    return vec_unit(vanishes ? curve->heading[2] : vec_scale(change, sense));
}

static inline bool is_slower_than(const Curve *curve, double t, double share) {
    return !curve->is_ellipse && vec_max_abs(quadratic(curve->heading, t)) <= share * curve_top_speed(curve);
}

double curve_radius(const Curve *curve, double t) {
    Heading at = heading_at(curve, t);
    Vec heading = at.way, change = at.change;
    double speed_squared = vec_dot(heading, heading), w = weight(curve, t);
    if (!curve->is_ellipse && speed_squared <= CUSP_DISTANCE_SQUARED * vec_dot(change, change))
        return 0; /* a cusp, but for rounding */
    return min2(speed_squared * sqrt(speed_squared) / (w * w * fabs(vec_cross(heading, change))),
                HUGE_RADIUS);
}

bool curve_nearly_stops(const Curve *curve, double t) {
    return is_slower_than(curve, t, SLOW_CURVE_SPEED);
}

Vec curve_tangent(const Curve *curve, double t, double sense) {
    Vec way = heading_at(curve, t).way;
    bool stops = !curve->is_ellipse && vec_max_abs(way) <= CUSP_SPEED * curve_top_speed(curve);
    return stops ? cusp_tangent(curve, t, sense) : vec_unit(way);
}

/* By Simpson's rule. */
Vec curve_chord_direction(const Curve *curve, const double t[2]) {
    Vec at_ends = vec_add(curve_velocity(curve, t[0]), curve_velocity(curve, t[1]));
    return vec_unit(vec_step(at_ends, curve_velocity(curve, 0.5 * (t[0] + t[1])), 4));
}

/* Rounding must not let a tangent at an extreme of x or y point out of the arc's quadrant. */
static Vec within_quadrant(Vec tangent, Vec axis) {
    Vec inward = {tangent.x * axis.x, tangent.y * axis.y};
    if (min2(inward.x, inward.y) > FORMULA_ROUNDING)
        return tangent;
    return inward.x < inward.y ? vec(0, axis.y) : vec(axis.x, 0);
}

/* Beside a cusp the tangent is partly rounding. Slopes beyond the true ones all name the end and do no harm,
 * but missing ones would hide a part of the arc, so the wider of the two readings stands. */
static inline void finish_end(Arc *arc, int end) {
    Vec tangent = within_quadrant(arc->tangents[end], arc->axis);
    if (is_slower_than(arc->curve, arc->t[end], NEAR_CUSP_SPEED)) {
        Vec cusp = cusp_tangent(arc->curve, arc->t[end], end ? -1 : 1);
        if (vec_dot(cusp, arc->axis) > 0 && vec_cross(tangent, cusp) * arc->bend * (end ? 1 : -1) > 0)
            tangent = within_quadrant(cusp, arc->axis);
    }
    arc->tangents[end] = tangent;
    arc->slopes[end] = slope_against(arc->axis, tangent);
}

void arc_finish(Arc *arc, double flat) {
    Heading middle = heading_at(arc->curve, 0.5 * (arc->t[0] + arc->t[1]));
    arc->axis = vec(copysign(1, middle.way.x), copysign(1, middle.way.y));
    arc->bend = copysign(1, vec_cross(middle.way, middle.change));
    finish_end(arc, 0);
    finish_end(arc, 1);
    if (vec_distance(arc->ends[0], arc->ends[1]) * (arc->slopes[1] - arc->slopes[0]) * arc->bend > flat)
        return;
    arc->tangents[0] = arc->tangents[1] = curve_chord_direction(arc->curve, arc->t);
    arc->curve = NULL;
}

double curve_parameter_along(const Curve *curve, Vec direction) {
    const Vec *h = curve->heading;
    double a = vec_cross(direction, h[2]), b = vec_cross(direction, h[1]), c = vec_cross(direction, h[0]);
    double root = sqrt(max2(b * b - 4 * a * c, 0));
    return b > 0 && root > 0 ? -2 * c / (b + root) : (root - b) / (2 * a);
}

static double parameter_at_slope(const Arc *arc, double slope) {
    double t = curve_parameter_along(arc->curve, vec_scale(direction_of_slope(arc->axis, slope), arc->bend));
    return clamp(t, arc->t[0], arc->t[1]); /* clamp turns a NaN into its lower limit */
}

double arc_parameter_at_slope(const Arc *arc, double slope) {
    bool at_start = (slope - arc->slopes[0]) * arc->bend <= 0,
         at_end = (slope - arc->slopes[1]) * arc->bend >= 0;
    return at_start || at_end ? arc->t[at_end] : parameter_at_slope(arc, slope);
}

Vec arc_at_slope(const Arc *arc, double slope, double *radius) {
    bool at_start = (slope - arc->slopes[0]) * arc->bend <= 0,
         at_end = (slope - arc->slopes[1]) * arc->bend >= 0;
    double t = arc_parameter_at_slope(arc, slope);
    if (radius)
        *radius = curve_radius(arc->curve, t);
    return at_start || at_end ? arc->ends[at_end] : curve_point(arc->curve, t);
}

/* Where the point lands when the ellipse is squeezed into the unit circle. */
static Vec on_unit_circle(const Curve *curve, Vec point) {
    Vec side = curve->terms[0], back = curve->terms[1], from_tip = vec_sub(point, curve->origin);
    double area = vec_cross(side, back);
    return vec(1 - 2 * vec_cross(side, from_tip) / area, 2 * vec_cross(from_tip, back) / area);
}

/* Where origin + (terms[0] t + terms[1] t^2) / (1 + t^2) rises through zero. */
static double ellipse_root(double origin, const double terms[3]) {
    double square = origin + terms[1], root = sqrt(max2(terms[0] * terms[0] - 4 * square * origin, 0));
    return terms[0] > 0 ? -2 * origin / (terms[0] + root) : (root - terms[0]) / (2 * square);
}

/* An arc advances steadily along its axis. */
double arc_parameter_at(const Arc *arc, Vec point) {
    double ahead[2];
    for (int end = 0; end < 2; end++)
        ahead[end] = vec_dot(vec_sub(arc->ends[end], point), arc->axis);
    if (ahead[0] >= 0 || ahead[1] <= 0)
        return arc->t[ahead[0] < 0];
    const Curve *curve = arc->curve;
    double along[4] = {vec_dot(vec_sub(curve->origin, point), arc->axis)};
    for (int i = 0; i < 3; i++)
        along[i + 1] = vec_dot(curve->terms[i], arc->axis);
    if (curve->is_ellipse)
        return clamp(ellipse_root(along[0], along + 1), arc->t[0], arc->t[1]);
    return polynomial_root_between(along, 3, arc->t, ahead);
}

/* A circular segment, mapped back to the ellipse. */
static double ellipse_bulge(const Curve *curve, Vec from, Vec to) {
    Vec turn = vec_unturn(on_unit_circle(curve, to), on_unit_circle(curve, from));
    double angle = atan2(turn.y, turn.x);
    return (angle - sin(angle)) * vec_cross(curve->terms[0], curve->terms[1]) / 8;
}

/* Green's theorem on a s + b s^2 + c s^3, the cubic about the start, for s from 0 to h. */
static double cubic_bulge(const Curve *curve, double t, double h) {
    Vec a = curve_velocity(curve, t), b = vec_scale(curve_heading_change(curve, t), 0.5), c = curve->terms[2];
    return h * h * h * (vec_cross(a, b) / 6 + h * (vec_cross(a, c) / 4 + h * vec_cross(b, c) / 10));
}

double arc_bulge(const Arc *arc, Vec from, Vec to) {
    if (arc->curve->is_ellipse)
        return ellipse_bulge(arc->curve, from, to);
    double t = arc_parameter_at(arc, from);
    return cubic_bulge(arc->curve, t, arc_parameter_at(arc, to) - t);
}
