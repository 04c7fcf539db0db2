/* Sorts points by x, then y, as a plane sweep meets them. */
#ifndef COLLIDE_MATH_POINT_ORDER_H
#define COLLIDE_MATH_POINT_ORDER_H

#include "math/vec.h"

typedef struct NumberedPoint {
    Vec point;
    uint32_t number;
} NumberedPoint;

/* For qsort and bsearch. */
int compare_points(const void *first, const void *second);

/* `spare` has room for as many. */
void sort_points(NumberedPoint *points, NumberedPoint *spare, size_t count);

#endif
