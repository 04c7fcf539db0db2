#ifndef COLLIDE_CURVE_CUTS_H
#define COLLIDE_CURVE_CUTS_H

#include "curve/arc.h"

/* Two ends, four extremes, two inflections and five peaks of curvature. */
#define MAX_CURVE_CUTS 13

/* The values of t, in order and with both ends, that cut the curve into arcs. Returns how many. */
int curve_cuts(const Curve *curve, double cuts[MAX_CURVE_CUTS]);

#endif
