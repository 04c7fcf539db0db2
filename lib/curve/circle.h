/* Arcs of a circle, named by the tangents of a counter-clockwise walk round it. */
#ifndef COLLIDE_CURVE_CIRCLE_H
#define COLLIDE_CURVE_CIRCLE_H

#include "curve/reshape.h"

/* Four quadrants, the first of which may be entered twice. */
#define MAX_CIRCLE_ARCS 5

/* The turn to the left from one unit tangent to another, or a full turn if they are equal. `flat` is as for
 * arc_finish. Returns how many arcs. */
int circle_arcs(Vec centre, double radius, Vec from, Vec to, double flat, OwnedArc arcs[MAX_CIRCLE_ARCS]);

#endif
