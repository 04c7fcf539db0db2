#ifndef COLLIDE_CURVE_CUTS_H
#define COLLIDE_CURVE_CUTS_H

#include "curve/arc.h"

/* Two ends, four extremes, two inflections and five peaks of curvature. */
#define MAX_CURVE_CUTS 13

/* The values of t, in order and with both ends, that cut the curve into arcs. Returns how many. */
int curve_cuts(const Curve *curve, double cuts[MAX_CURVE_CUTS]);

/* The same between two values of t, but only where x or y turns back. */
int curve_extreme_cuts(const Curve *curve, const double t[2], double cuts[MAX_CURVE_CUTS]);

/* Makes `count` arcs from one more cuts. `ends` and, unless NULL, `tangents` are the exact ones at the first
 * and last cut, so that the curve joins its neighbours. `flat` is as for arc_finish. */
void curve_to_arcs(const Curve *curve, const double *cuts, int count, const Vec ends[2], const Vec *tangents,
                   double flat, Arc *arcs);

#endif
