/* The usual ends of a point's or a circle's straight flight at a still convex shape: a clear miss, and a
 * clear blow on one face or corner. */
#ifndef COLLIDE_KERNEL_DISC_BLOW_H
#define COLLIDE_KERNEL_DISC_BLOW_H

#include "kernel/hull.h"

typedef struct Flight {
    Lanes start, heading; /* of the centre; unit */
    double radius;
    double length; /* INFINITY for a ray */
} Flight;

/* Times are distances, and the point is measured from the origin. A shape with no closed form here is
 * unclear. `earliest` rises to when the flight comes within a few bands of the shape, where that is known. */
Blow disc_blow(const Shape *shape, const Flight *flight, double band, double *earliest);

#endif
