/* True curves, and the arcs they are cut into.
 *
 * An arc never turns back in x or in y, bends one way only, and bends ever more or ever less. So its tangent
 * stays within 45 degrees of one diagonal, its `axis`, and a point on it is named by the tangent's slope
 * against that axis, from -1 to 1. Arcs with parallel tangents have equal slopes. */
#ifndef COLLIDE_CURVE_ARC_H
#define COLLIDE_CURVE_ARC_H

#include "math/simd.h"

/* origin + (terms[0] t + terms[1] t^2 + terms[2] t^3) / w, where w is 1 + t^2 for an ellipse and else 1. */
typedef struct Curve {
    Vec origin, terms[3];
    Vec heading[3]; /* the quadratic that is the derivative times w^2 */
    bool is_ellipse;
} Curve;

/* Here and in a Track the pairs come first: one that straddled two 16-byte moves of a copy would stall. */
typedef struct Arc {
    double t[2], slopes[2];
    Vec ends[2], tangents[2];
    Vec axis;           /* (+-1, +-1), the way the arc runs */
    double bend;        /* 1 to the left, -1 to the right */
    const Curve *curve; /* NULL stands for a straight span */
    bool at_tip[2];     /* that end is the tip of a horn; set by the builder of a stored outline */
} Arc;

/* t runs from 0 to 1. */
Curve curve_of_cubic(const Vec control[4]);

/* t runs from -1 to 1, from centre - side through centre + tip to centre + side. */
Curve curve_of_half_ellipse(Vec centre, Vec tip, Vec side);

Vec curve_point(const Curve *curve, double t);
Vec curve_velocity(const Curve *curve, double t);
double curve_radius(const Curve *curve, double t); /* of curvature */

/* Between two values of t within one arc. */
double curve_length(const Curve *curve, double from, double to);

/* The derivative of the heading. */
static inline Vec curve_heading_change(const Curve *curve, double t) {
    return vec_step(curve->heading[1], curve->heading[2], 2 * t);
}

typedef struct Heading {
    Vec way, change;
} Heading;

/* The heading and its derivative, with all their digits even beside a cusp. */
Heading curve_heading(const Curve *curve, double t);

/* Its order of size: the largest coefficient of the heading. */
static inline double curve_top_speed(const Curve *curve) {
    const Vec *h = curve->heading;
    Lanes later = lanes_max(lanes_abs(lanes_load(&h[1])), lanes_abs(lanes_load(&h[2])));
    return lanes_larger(lanes_max(lanes_abs(lanes_load(&h[0])), later))[0];
}

/* Whether it is so near a cusp that its heading is inexact. */
bool curve_nearly_stops(const Curve *curve, double t);

/* The unit tangent on the way into t (sense -1) or out of it (sense 1); they differ at a cusp. */
Vec curve_tangent(const Curve *curve, double t, double sense);

/* Where the curve runs in this direction and bends to the left, or runs against it and bends to the right. */
double curve_parameter_along(const Curve *curve, Vec direction);

/* Of the chord between two values of t, even where its ends round to one point. */
Vec curve_chord_direction(const Curve *curve, const double t[2]);

/* Completes an arc whose curve, t, ends and tangents are set. One that strays from its chord by no more than
 * `flat` becomes a span, with the chord's direction for both tangents. */
void arc_finish(Arc *arc, double flat);

static inline double slope_against(Vec axis, Vec direction) {
    return vec_cross(axis, direction) / vec_dot(axis, direction);
}
static inline Vec direction_of_slope(Vec axis, double slope) {
    return vec_step(axis, vec_left(axis), slope);
}

/* How far an arc may stray from its chord, as a share of that. It lies under the unit tangents at its ends,
 * so this is half the tangent of half its turn. */
static inline double bulge_per_chord(Vec first, Vec last) {
    return 0.5 * fabs(vec_cross(first, last)) / (1 + max2(vec_dot(first, last), 0));
}

/* The point with this slope, and the radius of curvature there unless `radius` is NULL. */
Vec arc_at_slope(const Arc *arc, double slope, double *radius);

double arc_parameter_at_slope(const Arc *arc, double slope);

/* The value of t at a point that is on the arc, or within about a band of it. */
double arc_parameter_at(const Arc *arc, Vec point);

/* The area between an arc and the chord that joins two points on it. */
double arc_bulge(const Arc *arc, Vec from, Vec to);

#endif
