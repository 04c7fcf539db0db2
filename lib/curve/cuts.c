/* Cuts a curve at its extremes in x and y, its inflections and its peaks of curvature: all roots of
 * polynomials. */
#include "curve/cuts.h"
#include "math/polynomial.h"

/* A cubic that stays above this share of its top speed is far from any cusp. */
#define STEADY_SPEED 0.05

/* In t, how far rounding may part the halves of a double root, at the far end of a map. */
#define SPLIT_ROOT_APART 1e-3

typedef struct Cutter {
    const Curve *curve;
    double centre; /* the polynomials are in t - centre */
    double *cuts;
    int count;
} Cutter;

/* Whether a cut would add only a sliver that is no different from its neighbour. */
static bool is_needless(const Curve *curve, double t, double nearest, double apart) {
    if (fabs(t - nearest) > apart)
        return false;
    double sense = t < nearest ? -1 : 1, own = curve_radius(curve, t), other = curve_radius(curve, nearest);
    bool is_alike = min2(own, other) >= (1 - SAME_CURVATURE_RATIO) * max2(own, other) ||
                    fabs(t - nearest) <= INFLECTION_CUT_APART;
    return is_alike &&
           vec_distance(curve_tangent(curve, nearest, sense), curve_tangent(curve, t, sense)) <= apart;
}

static void cut_at_roots(Cutter *cutter, const double *coefficients, int degree, double apart) {
    double *cuts = cutter->cuts, roots[MAX_DEGREE], centre = cutter->centre;
    int root_count =
        polynomial_roots(coefficients, degree, cuts[0] - centre, cuts[cutter->count - 1] - centre, roots);
    for (int i = 0; i < root_count; i++) {
        double t = centre + roots[i];
        int place = 1;
        while (place < cutter->count - 1 && cuts[place] < t)
            place++;
        double nearest = t - cuts[place - 1] < cuts[place] - t ? cuts[place - 1] : cuts[place];
        if (t <= cuts[place - 1] || t >= cuts[place] || is_needless(cutter->curve, t, nearest, apart))
            continue;
        INVARIANT(cutter->count < MAX_CURVE_CUTS);
        for (int later = cutter->count++; later > place; later--)
            cuts[later] = cuts[later - 1];
        cuts[place] = t;
    }
}

static inline void square_heading(const Vec h[3], double speed_squared[5]) {
    for (int power = 0; power < 5; power++)
        speed_squared[power] = 0;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
#pragma GCC unroll 3
        for (int j = 0; j < 3; j++)
            speed_squared[i + j] += vec_dot(h[i], h[j]);
}

/* The velocity lies within the hull of three control vectors, and those all lead well forward. */
static bool keeps_its_pace(const Curve *curve) {
    const Vec *h = curve->heading;
    Vec first = h[0], middle = vec_step(h[0], h[1], 0.5), last = vec_add(vec_add(h[0], h[1]), h[2]);
    Vec sum = vec_add(vec_add(first, middle), last);
    return min2(vec_dot(first, sum), min2(vec_dot(middle, sum), vec_dot(last, sum))) >
           STEADY_SPEED * curve_top_speed(curve) * vec_max_abs(sum);
}

/* The cuts crowd together where a cubic nearly stops, and only polynomials taken about that place can part
 * them. */
static double slowest_place(const Curve *curve) {
    if (keeps_its_pace(curve))
        return 0;
    double squared[5], places[MAX_DEGREE], slowest = 0;
    square_heading(curve->heading, squared);
    int count = polynomial_roots((double[]){squared[1], 2 * squared[2], 3 * squared[3], 4 * squared[4]}, 3, 0,
                                 1, places);
    places[count++] = 1;
    for (int i = 0; i < count; i++)
        if (vec_max_abs(curve_velocity(curve, places[i])) < vec_max_abs(curve_velocity(curve, slowest)))
            slowest = places[i];
    return slowest;
}

/* An inflection whose tangent lies along an axis is a double root of the heading. Rounding may split that
 * into two extremes, by its square root apart, though the curve turns back by no more than rounding between
 * them. Extremes further apart are kept, or the slopes of a long stretch would be lost. */
static inline bool only_levels_off(const Curve *curve, const Vec h[3], Vec axis) {
    double square = vec_dot(h[2], axis);
    if (curve->is_ellipse || square == 0)
        return false;
    double t = -0.5 * vec_dot(h[1], axis) / square;
    Vec heading = vec_unturn(vec_step(h[0], vec_step(h[1], h[2], t), t), axis);
    if (fabs(heading.x) >
        min2(SPLIT_ROOT_APART * SPLIT_ROOT_APART * fabs(square), SAME_NORMAL_ANGLE * fabs(heading.y)))
        return false;
    double rounding = FORMULA_ROUNDING * (1 + vec_max_abs(curve->origin) / curve_top_speed(curve));
    double top_speed = max2(vec_max_abs(h[0]), max2(vec_max_abs(h[1]), vec_max_abs(h[2])));
    return fabs(t) <= 2 && fabs(heading.x) <= 4 * rounding * top_speed;
}

static void cut_at_extremes(Cutter *cutter, const Vec h[3]) {
    if (!only_levels_off(cutter->curve, h, vec(1, 0)))
        cut_at_roots(cutter, (double[]){h[0].x, h[1].x, h[2].x}, 2, EXTREME_CUT_APART);
    if (!only_levels_off(cutter->curve, h, vec(0, 1)))
        cut_at_roots(cutter, (double[]){h[0].y, h[1].y, h[2].y}, 2, EXTREME_CUT_APART);
}

/* Curvature is bending / speed^3, so it peaks where bending' * speed^2 = 1.5 * bending * (speed^2)'. */
static void cut_by_curvature(Cutter *cutter, const Vec h[3]) {
    double bending[3] = {vec_cross(h[0], h[1]), 2 * vec_cross(h[0], h[2]), vec_cross(h[1], h[2])};
    double squared[5], peaks[MAX_DEGREE + 1] = {0};
    square_heading(h, squared);
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
#pragma GCC unroll 5
        for (int j = i == 0; j < 5; j++)
            peaks[i + j - 1] += (i - 1.5 * j) * bending[i] * squared[j];
    cut_at_roots(cutter, bending, 2, INFLECTION_CUT_APART);
    cut_at_roots(cutter, peaks, MAX_DEGREE, PEAK_CUT_APART);
}

int curve_cuts(const Curve *curve, double cuts[MAX_CURVE_CUTS]) {
    Cutter cutter = {curve, 0, cuts, 0};
    if (curve->is_ellipse)
        cuts[cutter.count++] = -1;
    cuts[cutter.count++] = 0;
    cuts[cutter.count++] = 1;
    const Vec *h = curve->heading;
    if (curve->is_ellipse) {
        cut_at_extremes(&cutter, h);
        return cutter.count;
    }
    cutter.centre = slowest_place(curve);
    Heading slowest = curve_heading(curve, cutter.centre);
    /* At unit size, since solving for the peaks takes the eighth power of a length. */
    double shrink = 1 / curve_top_speed(curve);
    Vec centred[3] = {vec_scale(slowest.way, shrink), vec_scale(slowest.change, shrink),
                      vec_scale(h[2], shrink)};
    cut_at_extremes(&cutter, centred);
    cut_by_curvature(&cutter, centred);
    return cutter.count;
}

int curve_extreme_cuts(const Curve *curve, const double t[2], double cuts[MAX_CURVE_CUTS]) {
    Cutter cutter = {curve, 0, cuts, 2};
    cuts[0] = t[0];
    cuts[1] = t[1];
    cut_at_extremes(&cutter, curve->heading);
    return cutter.count;
}

void curve_to_arcs(const Curve *curve, const double *cuts, int count, const Vec ends[2], const Vec *tangents,
                   double flat, Arc *arcs) {
    for (int i = 0; i < count; i++) {
        Arc *arc = &arcs[i];
        *arc = (Arc){.curve = curve, .t = {cuts[i], cuts[i + 1]}};
        arc->ends[0] = i == 0 ? ends[0] : arcs[i - 1].ends[1];
        arc->ends[1] = i + 1 == count ? ends[1] : curve_point(curve, cuts[i + 1]);
        arc->tangents[0] = tangents && i == 0 ? tangents[0] : curve_tangent(curve, cuts[i], 1);
        arc->tangents[1] = tangents && i + 1 == count ? tangents[1] : curve_tangent(curve, cuts[i + 1], -1);
    }
    for (int i = 0; i < count; i++) /* in a loop of their own, the roots above overlap in time */
        arc_finish(&arcs[i], flat);
}
