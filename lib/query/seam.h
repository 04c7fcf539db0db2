/* A point, or a segment that flies end first, overlaps neither of two abutting shapes, so only this test
 * keeps it from slipping between them. */
#ifndef COLLIDE_QUERY_SEAM_H
#define COLLIDE_QUERY_SEAM_H

#include "math/budget.h"
#include "shape/shape.h"

/* Whether the mover is such a point or segment. If so, `tip` is its leading end at t = 0. */
bool seam_admits(const Shape *mover, Vec move, double band, Vec *tip);

/* Whether shapes, as they are at t = 0, close both sides of a tip's way at `point`. If it starts there, what
 * lies behind it does not count, nor does a thin wall that it is on. */
bool seam_lies_ahead(const Shape *const *obstacles, size_t count, Vec point, Vec move, bool starts_there,
                     double band, Budget *budget);

#endif
