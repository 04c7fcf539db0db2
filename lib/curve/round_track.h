/* A track that is an arc of a circle has closed forms for what others must search for. */
#ifndef COLLIDE_CURVE_ROUND_TRACK_H
#define COLLIDE_CURVE_ROUND_TRACK_H

#include "curve/track.h"

static inline bool curve_is_circle(const Curve *curve) {
    Vec side = curve->terms[0], back = curve->terms[1]; /* see curve_of_half_ellipse */
    Vec skew = vec_cross(side, back) > 0 ? vec_sub(vec_left(side), back) : vec_add(vec_left(side), back);
    return curve->is_ellipse && vec_max_abs(skew) <= FORMULA_ROUNDING * vec_length(back);
}

/* Of a curved track. False too for a circle so large that its centre is less exact than its arc. */
static inline bool track_circle(const Track *track, double tolerance, Circle *circle) {
    const Curve *curve = track->arcs[0]->curve;
    if (track->arc_count != 1 || !curve->is_ellipse || !curve_is_circle(curve))
        return false;
    circle->centre = vec_step(track->origin, vec_step(curve->origin, curve->terms[1], 0.5), track->signs[0]);
    circle->radius = 0.5 * vec_length(curve->terms[1]);
    return FORMULA_ROUNDING * (circle->radius + vec_max_abs(circle->centre)) <= FINE_SHARE * tolerance;
}

#endif
