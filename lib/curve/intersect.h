/* Where two tracks come within a tolerance of each other, and whether one crosses the other there.
 *
 * Nearness is a matter of distance, but crossing is counted without any tolerance, from which ends lie under
 * which track. Neighbouring edges ask that of their common vertex in the same way, so the counts along an
 * outline always add up, however the rounding falls. */
#ifndef COLLIDE_CURVE_INTERSECT_H
#define COLLIDE_CURVE_INTERSECT_H

#include "curve/scan.h"

typedef enum Side {
    SIDE_A,
    SIDE_B
} Side;

typedef struct Intersection {
    Vec on[2][2];        /* on[side] is where it begins and ends, in a's order; both the same for one point */
    bool near_end[2][2]; /* near_end[side][end]: that end of that track is part of it */
    bool shared;         /* the tracks run together */
    int degree;          /* 1 if a crosses to the left of b, -1 to the right */
} Intersection;

#define MAX_INTERSECTIONS MAX_SCAN_CUTS

/* Two places this close are one. */
static inline bool same_place(Vec a, Vec b, double tolerance) {
    return vec_distance(a, b) <= SAME_PLACE_BANDS * tolerance;
}

static inline bool intersection_has_end(const Intersection *intersection, Side side) {
    return intersection->near_end[side][0] || intersection->near_end[side][1];
}

/* Returns how many. */
int tracks_intersect(const Track *a, const Track *b, double tolerance,
                     Intersection intersections[MAX_INTERSECTIONS]);

/* The same without the closed forms for plain cases. */
int tracks_intersect_in_full(const Track *a, const Track *b, double tolerance,
                             Intersection intersections[MAX_INTERSECTIONS]);

/* What an edge adds to the winding number of a vertex of the other shape, which is on `side`. */
int track_winding(const Track *edge, Vec vertex, Side side);

#endif
