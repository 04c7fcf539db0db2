/* A coarse grid over a large outline. No edge comes near most of its cells, so one look tells whether a point
 * is inside. */
#ifndef COLLIDE_SHAPE_RASTER_H
#define COLLIDE_SHAPE_RASTER_H

#include "math/aabb.h"

/* Fewer points are as quick to find in the BVH. */
#define RASTER_MIN_POINTS 256

enum {
    RASTER_SIDE = 64
};

/* A bit for each cell of a row. */
typedef struct Raster {
    Vec origin, density; /* cells for each unit */
    double clearance;    /* of a plain cell from every edge */
    uint64_t plain[RASTER_SIDE], inside[RASTER_SIDE];
} Raster;

struct Outline;

/* For an outline that is otherwise complete. */
void raster_build(Raster *raster, const struct Outline *outline);

/* False unless the point is further than `margin` from every edge. */
static inline bool raster_tells(const Raster *raster, Vec point, double margin, bool *is_inside) {
    double x = (point.x - raster->origin.x) * raster->density.x,
           y = (point.y - raster->origin.y) * raster->density.y;
    if (!(min2(x, y) >= 0 && max2(x, y) < RASTER_SIDE && margin <= raster->clearance))
        return false;
    *is_inside = raster->inside[(int)y] >> (int)x & 1;
    return raster->plain[(int)y] >> (int)x & 1;
}

#endif
