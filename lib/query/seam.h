/* A point overlaps neither of two abutting solids, so only this test keeps it from slipping between them. */
#ifndef COLLIDE_QUERY_SEAM_H
#define COLLIDE_QUERY_SEAM_H

#include "math/work.h"
#include "shape/shape.h"

/* Whether solids, as they are at t = 0, lie on both sides of the way just ahead of a point. */
bool seam_lies_ahead(const Shape *const *obstacles, size_t count, Vec point, Vec move, double band,
                     Work *work);

#endif
