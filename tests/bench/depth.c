/* The depth of concave polygons. No peer gives one. */
#include "bench/rings.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* A version gets more laps only while it has spent less than this many seconds. */
#define PATIENCE 0.5

static const collide_query WAY_OUT = {.fields = COLLIDE_FIELD_DEPTH | COLLIDE_FIELD_NORMAL};

static void build_pair(version which, int variant, collide_shape *shapes[2]) {
    rng random = rng_for_variant(0);
    ring outline = variant == CIRCLE_IN_ROUGH ? rough_ring(&random, 4000, (collide_vec){0, 0})
                                              : country_ring(1, 0, variant == SMALL_COUNTRY ? 3000 : 9000);
    shapes[0] = ring_shape(which, outline);
    for (size_t i = 0; i < outline.count; i++)
        outline.points[i] = (collide_vec){outline.points[i].x + 0.2, outline.points[i].y + 0.1};
    collide_spec spec = variant == CIRCLE_IN_ROUGH ? collide_spec_circle(0.05, 0.02, 0.5)
                                                   : collide_spec_polygon(outline.points, outline.count);
    shapes[1] = build_shape(which, &spec);
    free(outline.points);
}

/* NaN, and no lap, if the search runs out of budget. */
static double time_depth(version which, int variant, record *timing) {
    collide_shape *shapes[2];
    build_pair(which, variant, shapes);
    double depth = NAN;
    for (double spent = 0; spent < PATIENCE;) {
        collide_result result;
        double start = cpu_seconds();
        if (ENGINES[which].test(shapes[0], shapes[1], &WAY_OUT, &result) != COLLIDE_OK)
            break;
        double lap = cpu_seconds() - start;
        record_lap(timing, lap, 1);
        spent += lap;
        depth = result.depth;
    }
    free_shapes(which, shapes, 2);
    return depth;
}

static void check_depths(const row *self, const double depths[VERSIONS]) {
    if (isnan(depths[OURS]) || fabs(depths[OURS] - depths[BASE]) > 1e-9)
        give_up("%s: the depth is %.12g, and %.12g in the base", self->name, depths[OURS], depths[BASE]);
}

void run_depth(const row *self) {
    scores times = scores_against(NULL);
    double depths[VERSIONS] = {NAN, NAN};
    for (version which = OURS; version_runs(which); which++)
        depths[which] = time_depth(which, self->variant, &times.of[which]);
    check_depths(self, depths);
    report_speedup(self, times);
    if (version_runs(BASE) && isnan(depths[BASE]))
        printf("%-20s  the base has no answer\n", self->name);
}

enum {
    SHALLOW_PAIRS = 200,
    SHALLOW_ROUNDS = 15
};

/* The second outline has come in from the right by steps of 0.05, until it overlaps. */
static void build_shallow_pair(rng *random, collide_shape *shapes[VERSIONS][2 * SHALLOW_PAIRS],
                               size_t first) {
    size_t count = (size_t)rng_int(random, 20, 400);
    ring outlines[2] = {rough_ring(random, count, (collide_vec){0, 0}),
                        rough_ring(random, count, (collide_vec){3, 0})};
    collide_shape *still = ring_shape(OURS, outlines[0]);
    for (bool hit = false; !hit;) {
        for (size_t i = 0; i < count; i++)
            outlines[1].points[i].x -= 0.05;
        collide_shape *nearer = ring_shape(OURS, outlines[1]);
        if (collide_hits(still, nearer, NULL, &hit) != COLLIDE_OK)
            give_up("a pair has no answer");
        collide_shape_free(nearer);
    }
    collide_shape_free(still);
    for (size_t side = 0; side < 2; side++) {
        for (version which = OURS; version_runs(which); which++)
            shapes[which][first + side] = ring_shape(which, outlines[side]);
        free(outlines[side].points);
    }
}

static double sum_depths(version which, collide_shape *const *shapes, record *timing) {
    double sum = 0, start = cpu_seconds();
    for (size_t i = 0; i < SHALLOW_PAIRS; i++) {
        collide_result result;
        if (ENGINES[which].test(shapes[2 * i], shapes[2 * i + 1], &WAY_OUT, &result) != COLLIDE_OK)
            give_up("a pair has no answer");
        sum += result.depth;
    }
    record_lap(timing, cpu_seconds() - start, SHALLOW_PAIRS);
    return sum;
}

void run_shallow_depths(const row *self) {
    rng random = rng_for_variant(0);
    collide_shape *shapes[VERSIONS][2 * SHALLOW_PAIRS];
    for (size_t i = 0; i < SHALLOW_PAIRS; i++)
        build_shallow_pair(&random, shapes, 2 * i);
    scores times = scores_against(NULL);
    double sums[VERSIONS] = {NAN, NAN};
    for (int round = 0; round < SHALLOW_ROUNDS; round++)
        for (version which = OURS; version_runs(which); which++)
            sums[which] = sum_depths(which, shapes[which], &times.of[which]);
    check_depths(self, sums);
    report_speedup(self, times);
    for (version which = OURS; version_runs(which); which++)
        free_shapes(which, shapes[which], 2 * (size_t)SHALLOW_PAIRS);
}
