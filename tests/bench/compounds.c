/* Unions and paths: building them, and testing a circle against them. */
#include "bench/rings.h"

#include <math.h>
#include <stdlib.h>

enum {
    GRID = 100,
    PATH_CURVES = 1000,
    PROBES = 2000,
    ROUNDS = 5
};

/* The parts of a union, on six in ten cells of a grid. Tiles abut, and discs overlap. */
typedef struct parts {
    collide_spec specs[GRID * GRID];
    size_t count;
} parts;

static parts *random_parts(int variant) {
    rng random = rng_for_variant(variant);
    parts *made = allocate(1, sizeof *made);
    for (int x = 0; x < GRID; x++)
        for (int y = 0; y < GRID; y++) {
            collide_vec centre = random_near(&random, (collide_vec){x, y}, 0.2);
            if (rng_int(&random, 0, 9) < 6)
                made->specs[made->count++] = variant == TILES ? collide_spec_rect(x, y, 1, 1)
                                                              : collide_spec_circle(centre.x, centre.y, 0.6);
        }
    return made;
}

/* Building the parts is not timed. */
static collide_shape *time_union(version which, const parts *all, record *timing) {
    collide_shape **shapes = allocate(all->count, sizeof(collide_shape *)), *whole = NULL;
    for (size_t i = 0; i < all->count; i++)
        shapes[i] = build_shape(which, &all->specs[i]);
    collide_error error;
    double start = cpu_seconds();
    if (ENGINES[which].shape_new_union(NULL, shapes, all->count, &whole, &error) != COLLIDE_OK)
        give_up("%s", error.message);
    record_lap(timing, cpu_seconds() - start, all->count);
    free_shapes(which, shapes, all->count);
    free(shapes);
    return whole;
}

/* Returns the union's area. GEOS has no curves, so a disc is its default 32-gon. */
static double time_geos_union(const parts *all, record *timing) {
    GEOSContextHandle_t geos = GEOS_init_r();
    GEOSGeometry **items = allocate(all->count, sizeof(GEOSGeometry *));
    for (size_t i = 0; i < all->count; i++) {
        const double *values = all->specs[i].values;
        GEOSGeometry *centre = GEOSGeom_createPointFromXY_r(geos, values[0], values[1]);
        items[i] = all->specs[i].kind == COLLIDE_CIRCLE
                       ? GEOSBuffer_r(geos, centre, values[2], 8)
                       : GEOSGeom_createRectangle_r(geos, values[0], values[1], values[0] + 1, values[1] + 1);
        GEOSGeom_destroy_r(geos, centre);
    }
    GEOSGeometry *collection =
        GEOSGeom_createCollection_r(geos, GEOS_GEOMETRYCOLLECTION, items, (unsigned)all->count);
    double start = cpu_seconds(), area = 0;
    GEOSGeometry *whole = GEOSUnaryUnion_r(geos, collection);
    record_lap(timing, cpu_seconds() - start, all->count);
    GEOSArea_r(geos, whole, &area);
    GEOSGeom_destroy_r(geos, whole);
    GEOSGeom_destroy_r(geos, collection);
    GEOS_finish_r(geos);
    free(items);
    return area;
}

static double area_of(version which, const collide_shape *shape) {
    collide_spec around = collide_spec_rect(-GRID, -GRID, 3 * GRID, 3 * GRID);
    collide_shape *frame = build_shape(which, &around);
    collide_result result;
    if (ENGINES[which].test(shape, frame, &(collide_query){.fields = COLLIDE_FIELD_AREA}, &result) !=
        COLLIDE_OK)
        give_up("a union has no area");
    ENGINES[which].shape_free(frame);
    return result.area;
}

static bool has_compounds(version which) {
    return version_runs(which) && ENGINES[which].shape_new_union;
}

void run_union_build(const row *self) {
    parts *all = random_parts(self->variant);
    scores times = scores_against("GEOS");
    double expected = time_geos_union(all, &times.rival);
    for (int round = 0; round < ROUNDS; round++)
        for (version which = OURS; has_compounds(which); which++) {
            collide_shape *whole = time_union(which, all, &times.of[which]);
            if (round == 0 &&
                fabs(area_of(which, whole) / expected - 1) > (self->variant == TILES ? 1e-12 : 0.01))
                give_up("%s: the area is not GEOS's", self->name);
            ENGINES[which].shape_free(whole);
        }
    time_geos_union(all, &times.rival);
    report_speedup(self, times);
    free(all);
}

/* Cubics in a ring, which loop over each other here and there. */
static collide_shape *time_path(version which, record *timing) {
    rng random = rng_for_variant(0);
    ring stops = rough_ring(&random, PATH_CURVES, (collide_vec){0, 0});
    collide_path path = {allocate(PATH_CURVES + 2, sizeof(collide_command)), PATH_CURVES + 2};
    path.commands[0] = (collide_command){.verb = COLLIDE_MOVE_TO, .to = stops.points[0]};
    for (size_t i = 1; i <= PATH_CURVES; i++) {
        path.commands[i] = (collide_command){.verb = COLLIDE_CUBIC_TO, .to = stops.points[i]};
        for (size_t end = 0; end < 2; end++)
            path.commands[i].control[end] = random_near(&random, stops.points[i - 1 + end], 0.01);
    }
    path.commands[PATH_CURVES + 1] = (collide_command){.verb = COLLIDE_CLOSE, .to = stops.points[0]};
    collide_shape *shape = NULL;
    collide_error error;
    double start = cpu_seconds();
    if (ENGINES[which].shape_new_path(NULL, &path, COLLIDE_FILL_NONZERO, &shape, &error) != COLLIDE_OK)
        give_up("%s", error.message);
    record_lap(timing, cpu_seconds() - start, PATH_CURVES);
    free(path.commands);
    free(stops.points);
    return shape;
}

void run_path_build(const row *self) {
    scores times = scores_against(NULL);
    for (int round = 0; round < ROUNDS; round++)
        for (version which = OURS; has_compounds(which); which++)
            ENGINES[which].shape_free(time_path(which, &times.of[which]));
    report_speedup(self, times);
}

/* The relation to circles in a square. Frees the shape. */
static void time_probes(version which, collide_shape *shape, collide_vec centre, double reach,
                        record *timing) {
    rng random = rng_for_variant(0);
    collide_shape *probes[PROBES];
    for (size_t i = 0; i < PROBES; i++) {
        collide_vec place = random_near(&random, centre, reach);
        collide_spec spec = collide_spec_circle(place.x, place.y, reach / 100);
        probes[i] = build_shape(which, &spec);
    }
    for (int round = 0; round < ROUNDS; round++) {
        collide_result result;
        double start = cpu_seconds();
        for (size_t i = 0; i < PROBES; i++)
            if (ENGINES[which].test(shape, probes[i], &(collide_query){0}, &result) != COLLIDE_OK)
                give_up("a pair has no answer");
        record_lap(timing, cpu_seconds() - start, PROBES);
    }
    free_shapes(which, probes, PROBES);
    ENGINES[which].shape_free(shape);
}

void run_union_test(const row *self) {
    parts *all = random_parts(self->variant);
    scores times = scores_against(NULL);
    for (version which = OURS; has_compounds(which); which++)
        time_probes(which, time_union(which, all, &(record){0}), (collide_vec){GRID / 2.0, GRID / 2.0},
                    GRID / 2.0, &times.of[which]);
    report_speedup(self, times);
    free(all);
}

void run_path_test(const row *self) {
    scores times = scores_against(NULL);
    for (version which = OURS; has_compounds(which); which++)
        time_probes(which, time_path(which, &(record){0}), (collide_vec){0, 0}, 1.3, &times.of[which]);
    report_speedup(self, times);
}
