/* The shoelace formula: Green's theorem for straight edges. */
#ifndef COLLIDE_MATH_AREA_H
#define COLLIDE_MATH_AREA_H

#include "math/vec.h"

/* Twice the signed area of the triangle between an edge and `origin`. Any origin gives the same sum round a
 * ring, but one near the ring loses fewer digits. */
static inline double shoelace_term(Vec origin, Vec from, Vec to) {
    return vec_cross(vec_sub(from, origin), vec_sub(to, from));
}

/* Positive if the ring runs counter-clockwise. */
static inline double ring_area(const Vec *points, size_t count) {
    double doubled = 0;
    for (size_t i = 2; i < count; i++)
        doubled += shoelace_term(points[0], points[i - 1], points[i]);
    return 0.5 * doubled;
}

/* Of a common area to one that holds it, whatever the rounding. */
static inline double area_ratio(double common, double whole) {
    return common > 0 ? min2(common / whole, 1) : 0;
}

#endif
