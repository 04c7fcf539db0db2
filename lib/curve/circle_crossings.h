/* Where an arc of a circle crosses another, or a span, in closed form. */
#ifndef COLLIDE_CURVE_CIRCLE_CROSSINGS_H
#define COLLIDE_CURVE_CIRCLE_CROSSINGS_H

#include "curve/track.h"

typedef struct CircleCrossings {
    int count;
    Vec points[2];  /* in the order of a, or of the only arc */
    int degrees[2]; /* 1 if a crosses to the left of b, -1 to the right */
} CircleCrossings;

/* False unless each curved track is an arc of a circle, and they come within the tolerance of each other only
 * where they plainly cross. */
bool circles_cross(const Track *a, const Track *b, double tolerance, CircleCrossings *crossings);

/* The same where just one of the tracks is curved. */
bool circle_crosses_span(const Track *a, const Track *b, double tolerance, CircleCrossings *crossings);

#endif
