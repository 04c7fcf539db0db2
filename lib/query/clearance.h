/* The least gap between two moving shapes that stay apart. */
#ifndef COLLIDE_QUERY_CLEARANCE_H
#define COLLIDE_QUERY_CLEARANCE_H

#include "math/budget.h"
#include "shape/shape.h"

/* With spin, the gap that is found exceeds the least by at most this share of the pair's scale. */
#define CLEARANCE_RATIO 1e-10

/* Exact unless a shape spins. Two endless shapes must not. */
double clearance(const Shape *a, const Shape *b, Budget *budget);

#endif
