/* Random large polygons, and the same for GEOS. */
#ifndef BENCH_RINGS_H
#define BENCH_RINGS_H

#include "bench/bench.h"

#include <geos_c.h>

/* Its last point is followed by a copy of the first. The caller frees the points. */
typedef struct ring {
    collide_vec *points;
    size_t count;
} ring;

/* A lobed and rough outline of radius about 1. */
ring rough_ring(rng *random, size_t count, collide_vec centre);

/* A hexagon of radius 1 whose sides are fractal coasts. Those of neighbouring columns share one side exactly.
 * `count` is a multiple of 6. */
ring country_ring(int map, int column, size_t count);

collide_shape *ring_shape(version which, ring outline);
GEOSGeometry *ring_geometry(GEOSContextHandle_t geos, ring outline);

#endif
