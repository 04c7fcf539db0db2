#include "bench/rings.h"

#include <math.h>

ring rough_ring(rng *random, size_t count, collide_vec centre) {
    collide_vec *points = allocate(count + 1, sizeof *points);
    int lobes = rng_int(random, 5, 12);
    double phase = rng_real(random, 0, 2 * M_PI);
    for (size_t i = 0; i < count; i++) {
        double angle = 2 * M_PI * (double)i / (double)count;
        double radius = 1 + 0.3 * sin(lobes * angle + phase) + rng_real(random, -0.02, 0.02);
        points[i] = (collide_vec){centre.x + radius * cos(angle), centre.y + radius * sin(angle)};
    }
    points[count] = points[0];
    return (ring){points, count};
}

/* Midpoint displacement, between two points that are set. The leans tell how far the edge has turned at each
 * end; each step takes some of that back, or a corner could close. */
static void draw_coast(rng *random, collide_vec *from, ptrdiff_t edges, double first_lean, double last_lean) {
    if (edges / 2 == 0)
        return;
    collide_vec run = {from[edges].x - from->x, from[edges].y - from->y};
    double along = rng_real(random, 0.42, 0.58),
           aside = rng_real(random, -0.22, 0.22) - (first_lean - last_lean) / 4;
    from[edges / 2] =
        (collide_vec){from->x + along * run.x - aside * run.y, from->y + along * run.y + aside * run.x};
    draw_coast(random, from, edges / 2, first_lean + aside, aside);
    draw_coast(random, from + edges / 2, edges - edges / 2, -aside, last_lean - aside);
}

ring country_ring(int map, int column, size_t count) {
    static const collide_vec CORNERS[] = {{0.875, -0.5}, {0.875, 0.5},   {0, 1},
                                          {-0.875, 0.5}, {-0.875, -0.5}, {0, -1}};
    collide_vec *points = allocate(count + 1, sizeof *points);
    ptrdiff_t edges = (ptrdiff_t)count / 6;
    for (int i = 0; i <= 6; i++)
        points[i * edges] = (collide_vec){CORNERS[i % 6].x + 1.75 * column, CORNERS[i % 6].y};
    for (int side = 0; side < 6; side++) {
        bool is_western = side == 3; /* drawn as the eastern side of the column before */
        rng random = rng_for_variant(1000 * map + 6 * column + (is_western ? -6 : side));
        draw_coast(&random, &points[(side + is_western) * edges], is_western ? -edges : edges, 0, 0);
    }
    return (ring){points, count};
}

collide_shape *ring_shape(version which, ring outline) {
    collide_spec spec = collide_spec_polygon(outline.points, outline.count);
    return build_shape(which, &spec);
}

GEOSGeometry *ring_geometry(GEOSContextHandle_t geos, ring outline) {
    GEOSCoordSequence *points =
        GEOSCoordSeq_copyFromBuffer_r(geos, &outline.points->x, (unsigned)outline.count + 1, false, false);
    return GEOSGeom_createPolygon_r(geos, GEOSGeom_createLinearRing_r(geos, points), NULL, 0);
}
