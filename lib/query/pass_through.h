/* Thin shapes, and solids thinner than the band, can pass through each other while they spin, without
 * overlapping at any instant. */
#ifndef COLLIDE_QUERY_PASS_THROUGH_H
#define COLLIDE_QUERY_PASS_THROUGH_H

#include "query/relative_motion.h"

typedef struct Onset {
    double t;       /* when the overlap begins; INFINITY if it does not */
    double evident; /* a time by which it shows beyond the band */
} Onset;

/* Follows the points that touch at time t, and tells when one gets to the other outline's far side. */
Onset motion_pass_through(RelativeMotion *motion, double t);

#endif
