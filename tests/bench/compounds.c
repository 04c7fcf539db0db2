/* Building a path, and testing a circle against a path or a union. */
#include "bench/rings.h"

#include <stdlib.h>

enum {
    GRID = 100,
    PATH_CURVES = 1000,
    PROBES = 2000,
    ROUNDS = 5
};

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
        for (version which = OURS; version_runs(which); which++)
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
    collide_spec *specs;
    size_t count = union_parts(self->variant, &specs);
    scores times = scores_against(NULL);
    for (version which = OURS; version_runs(which); which++)
        time_probes(which, time_union(which, specs, count, &(record){0}),
                    (collide_vec){GRID / 2.0, GRID / 2.0}, GRID / 2.0, &times.of[which]);
    report_speedup(self, times);
    free(specs);
}

void run_path_test(const row *self) {
    scores times = scores_against(NULL);
    for (version which = OURS; version_runs(which); which++)
        time_probes(which, time_path(which, &(record){0}), (collide_vec){0, 0}, 1.3, &times.of[which]);
    report_speedup(self, times);
}
