/* Unions and common parts, beside the faster of GEOS and Clipper2. */
#include "bench/rings.h"

#include <math.h>
#include <stdlib.h>

enum {
    GRID = 100,
    DISC_CORNERS = 32, /* GEOS's default: neither peer has curves */
    ROUNDS = 3,
    SMALL_PAIRS = 1000,
    COUNTRY_PAIRS = 10,
};

static ring ring_of_spec(const collide_spec *spec) {
    const double *values = spec->values;
    size_t count = spec->kind == COLLIDE_CIRCLE ? DISC_CORNERS : 4;
    ring made = {allocate(count + 1, sizeof(collide_vec)), count};
    for (size_t i = 0; i <= count; i++) {
        double angle = 2 * M_PI * (double)(i % count) / DISC_CORNERS;
        made.points[i] =
            spec->kind == COLLIDE_CIRCLE
                ? (collide_vec){values[0] + values[2] * cos(angle), values[1] + values[2] * sin(angle)}
                : (collide_vec){values[0] + (i == 1 || i == 2), values[1] + (i == 2 || i == 3)};
    }
    return made;
}

size_t union_parts(int variant, collide_spec **specs) {
    rng random = rng_for_variant(variant);
    size_t count = 0;
    *specs = allocate((size_t)GRID * GRID, sizeof **specs);
    for (int x = 0; x < GRID; x++)
        for (int y = 0; y < GRID; y++) {
            collide_vec centre = random_near(&random, (collide_vec){x, y}, 0.2);
            if (variant == DENSE_DISCS || variant == DENSE_POLYGONS) {
                centre.y = rng_real(&random, 0, GRID);
                centre.x = rng_real(&random, 0, GRID);
                (*specs)[count++] = collide_spec_circle(centre.x, centre.y, 4);
            } else if (variant == CHECKERBOARD ? (x + y) % 2 : rng_int(&random, 0, 9) < 6)
                (*specs)[count++] = variant == DISCS ? collide_spec_circle(centre.x, centre.y, 0.6)
                                                     : collide_spec_rect(x, y, 1, 1);
        }
    return count;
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

collide_shape *time_union(version which, const collide_spec *specs, size_t count, record *timing) {
    collide_shape **shapes = allocate(count, sizeof(collide_shape *)), *whole = NULL;
    for (size_t i = 0; i < count; i++)
        shapes[i] = build_shape(which, &specs[i]);
    collide_error error;
    double start = cpu_seconds();
    if (ENGINES[which].shape_new_union(NULL, shapes, count, &whole, &error) != COLLIDE_OK)
        give_up("%s", error.message);
    record_lap(timing, cpu_seconds() - start, count);
    free_shapes(which, shapes, count);
    free(shapes);
    return whole;
}

/* Frees the geometry. */
static double geos_area(GEOSContextHandle_t geos, GEOSGeometry *geometry) {
    double area = 0;
    GEOSArea_r(geos, geometry, &area);
    GEOSGeom_destroy_r(geos, geometry);
    return area;
}

static double time_geos_union(const ring *rings, size_t count, record *timing) {
    GEOSContextHandle_t geos = GEOS_init_r();
    GEOSGeometry **items = allocate(count, sizeof(GEOSGeometry *));
    for (size_t i = 0; i < count; i++)
        items[i] = ring_geometry(geos, rings[i]);
    GEOSGeometry *collection =
        GEOSGeom_createCollection_r(geos, GEOS_GEOMETRYCOLLECTION, items, (unsigned)count);
    double start = cpu_seconds();
    GEOSGeometry *whole = GEOSUnaryUnion_r(geos, collection);
    record_lap(timing, cpu_seconds() - start, count);
    double area = geos_area(geos, whole);
    GEOSGeom_destroy_r(geos, collection);
    GEOS_finish_r(geos);
    free(items);
    return area;
}

static clipper_paths *clipper_of(const ring *rings, size_t count) {
    collide_ring *plain = allocate(count, sizeof *plain);
    for (size_t i = 0; i < count; i++)
        plain[i] = (collide_ring){rings[i].points, rings[i].count};
    clipper_paths *paths = clipper_new(plain, count);
    free(plain);
    return paths;
}

static void check_area(const row *self, const char *whose, double area, double expected, double tolerance) {
    if (fabs(area / expected - 1) > tolerance)
        give_up("%s: %s has an area of %.12g, and GEOS of %.12g", self->name, whose, area, expected);
}

static void free_rings(ring *rings, size_t count) {
    for (size_t i = 0; i < count; i++)
        free(rings[i].points);
    free(rings);
}

void run_union_build(const row *self) {
    collide_spec *specs;
    size_t count = union_parts(self->variant, &specs);
    ring *rings = allocate(count, sizeof *rings);
    for (size_t i = 0; i < count; i++) {
        rings[i] = ring_of_spec(&specs[i]);
        specs[i] = self->variant == DENSE_POLYGONS ? collide_spec_polygon(rings[i].points, rings[i].count)
                                                   : specs[i];
    }
    /* Its one sweep takes minutes where the parts lie many deep. */
    bool is_dense = self->variant == DENSE_DISCS || self->variant == DENSE_POLYGONS;
    clipper_paths *paths = !is_dense && HAS_PEER(clipper_new, "Clipper2") ? clipper_of(rings, count) : NULL;
    scores times = scores_against("GEOS");
    record clipper = {"Clipper2", 0};
    for (int round = 0; round < ROUNDS; round++) {
        double expected = time_geos_union(rings, count, &times.rival), start = cpu_seconds();
        if (paths) {
            check_area(self, clipper.name, clipper_area(paths, NULL), expected, 1e-6);
            record_lap(&clipper, cpu_seconds() - start, count);
        }
        for (version which = OURS; version_runs(which); which++) {
            collide_shape *whole = time_union(which, specs, count, &times.of[which]);
            check_area(self, "collide", area_of(which, whole), expected,
                       specs->kind == COLLIDE_CIRCLE ? 0.01 : 1e-12);
            ENGINES[which].shape_free(whole);
        }
    }
    times.rival = faster_of(times.rival, clipper);
    report_speedup(self, times);
    if (paths)
        clipper_free(paths);
    free_rings(rings, count);
    free(specs);
}

/* Two rings and their forms in each library. */
typedef struct operands {
    collide_shape *shapes[VERSIONS][2];
    GEOSGeometry *geometries[2];
    clipper_paths *paths[2];
} operands;

/* Every other corner is drawn in. */
static ring concave_octagon(rng *random) {
    ring made = {allocate(9, sizeof(collide_vec)), 8};
    collide_vec centre = random_near(random, (collide_vec){0, 0}, 0.3);
    double turn = rng_real(random, 0, 2 * M_PI);
    for (int i = 0; i < 8; i++) {
        double radius = rng_real(random, 0.8, 1) * (i % 2 ? 0.55 : 1), angle = turn + i * M_PI / 4;
        made.points[i] = (collide_vec){centre.x + radius * cos(angle), centre.y + radius * sin(angle)};
    }
    made.points[8] = made.points[0];
    return made;
}

static void draw_operands(rng *random, GEOSContextHandle_t geos, int variant, int map, operands *made) {
    for (int side = 0; side < 2; side++) {
        ring outline = variant == SMALL_RINGS ? concave_octagon(random) : country_ring(map, 0, 600);
        for (size_t i = 0; variant != SMALL_RINGS && side == 1 && i <= outline.count; i++)
            outline.points[i] = (collide_vec){outline.points[i].x + 0.2, outline.points[i].y + 0.1};
        for (version which = OURS; version_runs(which); which++)
            made->shapes[which][side] = ring_shape(which, outline);
        made->geometries[side] = ring_geometry(geos, outline);
        made->paths[side] = HAS_PEER(clipper_new, "Clipper2") ? clipper_of(&outline, 1) : NULL;
        free(outline.points);
    }
}

/* Returns the area, from the path itself. */
static double common_area(version which, const operands *pair) {
    collide_result result;
    if (ENGINES[which].test(pair->shapes[which][0], pair->shapes[which][1],
                            &(collide_query){.fields = COLLIDE_FIELD_COMMON}, &result) != COLLIDE_OK ||
        !(result.fields & COLLIDE_FIELD_COMMON))
        give_up("a pair has no common part");
    double doubled = 0;
    for (const collide_command *at = result.common.commands + 1;
         at < result.common.commands + result.common.count; at++)
        doubled += at->verb == COLLIDE_MOVE_TO ? 0 : at[-1].to.x * at->to.y - at[-1].to.y * at->to.x;
    collide_result_free(&result);
    return doubled / 2;
}

void run_common(const row *self) {
    rng random = rng_for_variant(self->variant);
    GEOSContextHandle_t geos = GEOS_init_r();
    size_t count = self->variant == SMALL_RINGS ? SMALL_PAIRS : COUNTRY_PAIRS;
    operands *pairs = allocate(count, sizeof *pairs), *end = pairs + count;
    for (size_t i = 0; i < count; i++)
        draw_operands(&random, geos, self->variant, (int)i + 1, &pairs[i]);
    scores times = scores_against("GEOS");
    record clipper = {"Clipper2", 0};
    for (int round = 0; round < 3 * ROUNDS; round++) {
        double start = cpu_seconds(), expected = 0, area = 0;
        for (const operands *pair = pairs; pair < end; pair++)
            expected += geos_area(geos, GEOSIntersection_r(geos, pair->geometries[0], pair->geometries[1]));
        record_lap(&times.rival, cpu_seconds() - start, count);
        if (pairs->paths[0]) {
            start = cpu_seconds();
            for (const operands *pair = pairs; pair < end; pair++)
                area += clipper_area(pair->paths[0], pair->paths[1]);
            record_lap(&clipper, cpu_seconds() - start, count);
            check_area(self, clipper.name, area, expected, 1e-6);
        }
        for (version which = OURS; version_runs(which); which++) {
            start = cpu_seconds();
            area = 0;
            for (const operands *pair = pairs; pair < end; pair++)
                area += common_area(which, pair);
            record_lap(&times.of[which], cpu_seconds() - start, count);
            check_area(self, "collide", area, expected, 1e-9);
        }
    }
    times.rival = faster_of(times.rival, clipper);
    report_speedup(self, times);
    for (const operands *pair = pairs; pair < end; pair++)
        for (int side = 0; side < 2; side++) {
            for (version which = OURS; version_runs(which); which++)
                ENGINES[which].shape_free(pair->shapes[which][side]);
            GEOSGeom_destroy_r(geos, pair->geometries[side]);
            if (pair->paths[side])
                clipper_free(pair->paths[side]);
        }
    GEOS_finish_r(geos);
    free(pairs);
}
