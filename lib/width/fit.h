/* Fits a cubic to a stretch of a track, with the same ends and tangents. */
#ifndef COLLIDE_WIDTH_FIT_H
#define COLLIDE_WIDTH_FIT_H

#include "curve/track.h"

/* A convex curve whose points are named by the slopes of a track: the track itself, or its evolute. */
typedef struct Locus {
    const Track *track;
    bool is_evolute;
    double growth; /* 1 if the signed radius grows along the track, and else -1 */
} Locus;

/* Its tangent points the way that it runs. */
Sample locus_at(const Locus *locus, double slope);

/* Returns how far the cubic strays. It stops improving once that is within `tolerance`, or cannot get there.
 */
double fit_cubic(const Locus *locus, const Sample ends[2], double tolerance, Vec control[4]);

/* Into how many pieces to cut a stretch whose error is so many times too large. */
int fit_pieces(double excess);

#endif
