/* The depth of deep overlaps of large polygons. No peer gives one. */
#include "bench/rings.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* A version gets more laps only while it has spent less than this many seconds. */
#define PATIENCE 0.5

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
    const collide_query query = {.fields = COLLIDE_FIELD_DEPTH | COLLIDE_FIELD_NORMAL};
    double depth = NAN;
    for (double spent = 0; spent < PATIENCE;) {
        collide_result result;
        double start = cpu_seconds();
        if (ENGINES[which].test(shapes[0], shapes[1], &query, &result) != COLLIDE_OK)
            break;
        double lap = cpu_seconds() - start;
        record_lap(timing, lap, 1);
        spent += lap;
        depth = result.depth;
    }
    free_shapes(which, shapes, 2);
    return depth;
}

void run_depth(const row *self) {
    scores times = scores_against(NULL);
    double depths[VERSIONS] = {NAN, NAN};
    for (version which = OURS; version_runs(which); which++)
        depths[which] = time_depth(which, self->variant, &times.of[which]);
    if (isnan(depths[OURS]) || fabs(depths[OURS] - depths[BASE]) > 1e-9)
        give_up("%s: the depth is %.12g, and %.12g in the base", self->name, depths[OURS], depths[BASE]);
    report_speedup(self, times);
    if (version_runs(BASE) && isnan(depths[BASE]))
        printf("%-20s  the base has no answer\n", self->name);
}
