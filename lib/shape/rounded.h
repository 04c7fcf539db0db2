#ifndef COLLIDE_SHAPE_ROUNDED_H
#define COLLIDE_SHAPE_ROUNDED_H

#include "shape/shape.h"

/* The still shape of all points within a positive radius of a convex ring of 3 to KERNEL_MAX_CORNERS corners.
 * False if memory ran out. */
bool shape_set_rounded(Shape *shape, const CoreCorner *corners, size_t count, double radius);

#endif
