/* The relation of two concave polygons, beside GEOS's prepared test of whether they intersect. */
#include "bench/bench.h"

#include <math.h>
#include <stdlib.h>

#include <geos_c.h>

enum {
    PAIRS = 200,
    VERTICES = 1000,
    ROUNDS = 20
};

typedef struct polygon {
    collide_shape *ours;
    GEOSGeometry *theirs;
} polygon;

typedef struct polygon_pair {
    polygon a, b;
    const GEOSPreparedGeometry *prepared; /* of A */
    bool hit;
} polygon_pair;

/* A lobed and rough outline of radius about 1. */
static polygon random_polygon(rng *random, GEOSContextHandle_t geos, double x, double y) {
    collide_vec points[VERTICES + 1];
    int lobes = rng_int(random, 5, 12);
    double phase = rng_real(random, 0, 2 * M_PI);
    for (int i = 0; i < VERTICES; i++) {
        double angle = 2 * M_PI * i / VERTICES;
        double radius = 1 + 0.3 * sin(lobes * angle + phase) + rng_real(random, -0.02, 0.02);
        points[i] = (collide_vec){x + radius * cos(angle), y + radius * sin(angle)};
    }
    points[VERTICES] = points[0];

    polygon made;
    collide_spec spec = collide_spec_polygon(points, VERTICES);
    made.ours = build_shape(&spec);
    GEOSCoordSequence *ring = GEOSCoordSeq_create_r(geos, VERTICES + 1, 2);
    for (unsigned i = 0; i <= VERTICES; i++)
        GEOSCoordSeq_setXY_r(geos, ring, i, points[i].x, points[i].y);
    made.theirs = GEOSGeom_createPolygon_r(geos, GEOSGeom_createLinearRing_r(geos, ring), NULL, 0);
    return made;
}

static void free_pair(GEOSContextHandle_t geos, const polygon_pair *pair) {
    GEOSPreparedGeom_destroy_r(geos, pair->prepared);
    GEOSGeom_destroy_r(geos, pair->a.theirs);
    GEOSGeom_destroy_r(geos, pair->b.theirs);
    collide_shape_free(pair->a.ours);
    collide_shape_free(pair->b.ours);
}

static bool geos_hits(GEOSContextHandle_t geos, const polygon_pair *pair) {
    return GEOSPreparedIntersects_r(geos, pair->prepared, pair->b.theirs) == 1;
}

/* Near enough that the bounding boxes seldom settle it. */
static polygon_pair random_pair(rng *random, GEOSContextHandle_t geos) {
    bool to_hit = rng_one_in(random, 2);
    for (;;) {
        double angle = rng_real(random, 0, 2 * M_PI), apart = rng_real(random, 1.8, 2.7);
        polygon_pair pair = {.a = random_polygon(random, geos, 0, 0), .hit = to_hit};
        pair.b = random_polygon(random, geos, apart * cos(angle), apart * sin(angle));
        pair.prepared = GEOSPrepare_r(geos, pair.a.theirs);
        if (geos_hits(geos, &pair) == to_hit)
            return pair;
        free_pair(geos, &pair);
    }
}

static bool ours_hits(const polygon_pair *pair) {
    static const collide_query relation_only = {0};
    collide_result result;
    return collide_test(pair->a.ours, pair->b.ours, &relation_only, &result) == COLLIDE_OK && result.hit;
}

void run_concave(const row *self) {
    rng random = rng_for_variant(self->variant);
    GEOSContextHandle_t geos = GEOS_init_r();
    polygon_pair pairs[PAIRS];
    for (size_t i = 0; i < PAIRS; i++)
        pairs[i] = random_pair(&random, geos);

    record ours = {"collide", 0}, rival = {"GEOS", 0};
    for (int round = 0; round < ROUNDS; round++) {
        size_t differing = 0;
        double start = cpu_seconds();
        for (size_t i = 0; i < PAIRS; i++)
            differing += ours_hits(&pairs[i]) != pairs[i].hit;
        record_lap(&ours, cpu_seconds() - start, PAIRS);
        start = cpu_seconds();
        for (size_t i = 0; i < PAIRS; i++)
            differing += geos_hits(geos, &pairs[i]) != pairs[i].hit;
        record_lap(&rival, cpu_seconds() - start, PAIRS);
        if (differing > 0)
            give_up("%s: GEOS differs on %zu of %d pairs", self->name, differing, PAIRS);
    }
    report_speedup(self, ours, rival);
    for (size_t i = 0; i < PAIRS; i++)
        free_pair(geos, &pairs[i]);
    GEOS_finish_r(geos);
}
