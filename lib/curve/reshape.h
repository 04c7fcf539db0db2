/* Makes new arcs from old ones: reversed, shortened, stretched to new ends, or turned. Curves stay curves. */
#ifndef COLLIDE_CURVE_RESHAPE_H
#define COLLIDE_CURVE_RESHAPE_H

#include "curve/arc.h"

/* An arc with a curve of its own, which `arc.curve` points to unless the arc has become a span. */
typedef struct OwnedArc {
    Arc arc;
    Curve curve;
} OwnedArc;

/* A copy of a true arc, moved by `shift`. */
void owned_arc_set(OwnedArc *owned, const Arc *arc, Vec shift);

void owned_arc_reverse(OwnedArc *owned);

/* Keeps the stretch between two values of t, and makes it run between two points that lie within about a band
 * of its ends. It becomes a span if it is too flat for that. */
void owned_arc_trim(OwnedArc *owned, const double t[2], const Vec ends[2], double band);

/* The curve turned about the origin. */
Curve curve_turned(const Curve *curve, Vec turn);

/* The curve scaled, and then moved to pass through `point` at t. */
Curve curve_scaled(const Curve *curve, double factor, double t, Vec point);

#endif
