/* Fits a curve to a stretch of a track, with the same ends and tangents. */
#ifndef COLLIDE_WIDTH_FIT_H
#define COLLIDE_WIDTH_FIT_H

#include "curve/cuts.h"
#include "curve/track.h"

/* A convex curve whose points are named by the slopes of a track: the track itself, or its evolute. */
typedef struct Locus {
    const Track *track;
    bool is_evolute;
    double growth; /* 1 if the signed radius grows along the track, and else -1 */
    double reach;  /* the radius counts only up to this: beside an inflection, a slope hardly fixes it */
} Locus;

/* Its tangent points the way that it runs, and its radius is not set. */
Sample locus_at(const Locus *locus, double slope);

typedef struct Fit {
    Curve curve;
    double t[2];
    double error; /* how far it strays */
} Fit;

/* It stops improving once the error is within `tolerance`, or cannot get there. */
Fit fit_stretch(const Locus *locus, const Sample ends[2], double tolerance);

/* As curve_cuts. */
int fit_cuts(const Fit *fit, double cuts[MAX_CURVE_CUTS]);

/* Into how many pieces to cut a stretch whose error is so many times too large. */
int fit_pieces(double excess);

#endif
