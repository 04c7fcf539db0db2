/* A lower bound on the distance between two boxes of longitude and latitude, which holds at the poles and
 * across the antimeridian, and calls no function.
 *
 * No path on the ellipsoid is shorter than its image on the sphere of the least radius of curvature. The
 * bound is the squared chord there, by the haversine formula with each term at its least. */
#ifndef COLLIDE_GLOBE_BOUND_H
#define COLLIDE_GLOBE_BOUND_H

#include "globe/wgs84.h"

/* At most the sine, from 0 to 90 degrees: the series ends on a negative term. */
static inline Lanes least_sines(Lanes degrees) {
    Lanes x = degrees * RADIANS_PER_DEGREE, square = x * x;
    return x * (1 - square * (1.0 / 6 - square * (1.0 / 120 - square * (1.0 / 5040))));
}

/* At most the cosine of any latitude between the two. */
static inline Lanes least_cosines(Lanes south, Lanes north) {
    return least_sines(lanes_max(90 - lanes_max(-south, north), lanes_both(0)));
}

/* Of two boxes, given by their sides, to a third. It is NaN for a box of NaN, and a number for an endless
 * one. */
static inline Lanes globe_bounds(Lanes west, Lanes south, Lanes east, Lanes north, Aabb box) {
    const Lanes zero = {0, 0};
    Lanes apart = lanes_abs(lanes_wrapped((west + east - (box.min.x + box.max.x)) / 2));
    Lanes across = lanes_max(apart - (east - west + (box.max.x - box.min.x)) / 2, zero);
    Lanes up = lanes_min(lanes_both(180), lanes_max(zero, lanes_max(box.min.y - north, south - box.max.y)));
    Lanes cosines = least_cosines(south, north) * least_cosines(lanes_both(box.min.y), lanes_both(box.max.y));
    up = least_sines(up / 2);
    across = least_sines(lanes_min(across, lanes_both(180)) / 2);
    return 4 * LEAST_RADIUS * LEAST_RADIUS * (up * up + cosines * across * across);
}

static inline double globe_bound(Aabb a, Aabb b) {
    return globe_bounds(lanes_both(a.min.x), lanes_both(a.min.y), lanes_both(a.max.x), lanes_both(a.max.y),
                        b)[0];
}

/* The greatest bound that boxes within this distance of each other can have. */
static inline double globe_bound_of(double distance) {
    double half_angle = distance / (2 * LEAST_RADIUS);
    double chord = half_angle < PI / 2 ? 2 * LEAST_RADIUS * sin(half_angle) : INFINITY;
    return chord * chord;
}

#endif
