/* Thin shapes can pass through each other while they spin, without overlapping at any instant. */
#ifndef COLLIDE_QUERY_PASSING_H
#define COLLIDE_QUERY_PASSING_H

#include "query/swing.h"

typedef struct Onset {
    double t;     /* when the overlap begins; INFINITY if it does not */
    double plain; /* a time by which it shows beyond the band */
} Onset;

/* Follows the points that touch at time t, and tells when one gets to the other outline's far side. */
Onset swing_passing(Swing *swing, double t);

#endif
