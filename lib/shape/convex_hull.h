/* The convex hull of an outline's vertices, which gives their box in any pose by four binary searches. */
#ifndef COLLIDE_SHAPE_CONVEX_HULL_H
#define COLLIDE_SHAPE_CONVEX_HULL_H

#include "math/obb.h"

/* Fewer points are quicker to go through than to search. */
#define CONVEX_HULL_MIN_POINTS 18

/* Counter-clockwise, and closed by the first corner again. */
typedef struct ConvexHull {
    uint32_t *corners; /* indices of points */
    double *headings;  /* of the edge from each corner, as a pseudo-angle; they rise */
    uint32_t count;    /* 0 if the hull is not kept */
} ConvexHull;

/* `box` is that of the points. The hull's arrays need room for one more than `count`, and `scratch` for
 * `count`. */
void convex_hull_build(ConvexHull *hull, const Vec *points, uint32_t count, Aabb box, uint32_t *scratch);

/* The box of the points in a pose, to within a rounding of the scale. */
Aabb convex_hull_bounds(const ConvexHull *hull, const Vec *points, Pose pose);

#endif
