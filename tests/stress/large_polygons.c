/* The costly polygons: spiky ones in deep overlap, and very large ones. Times include building both. */
#include <stdio.h>
#include <stdlib.h>

#include "math/vec.h"
#include "stress/stress.h"
#include "support/rng.h"

enum {
    ROUNDS = 5
};

/* Every other vertex lies near the outer radius, and the rest near the inner. */
typedef struct star {
    double inner, outer, jitter, x;
} star;

typedef struct workload {
    const char *name;
    size_t vertices;
    star a, b;
    collide_fields fields;
    collide_relation relation;
} workload;

static const workload WORKLOADS[] = {
    {"depth, spikes in deep overlap",
     200,
     {30, 100, 10, 0},
     {30, 100, 10, 10},
     COLLIDE_FIELDS_DEFAULT,
     COLLIDE_OVERLAP},
    {"depth, long spikes on one centre",
     200,
     {5, 100, 1, 0},
     {5, 100, 1, 0},
     COLLIDE_FIELDS_DEFAULT,
     COLLIDE_OVERLAP},
    {"relation, rough outlines that cross",
     100000,
     {99, 100, 0.1, 0},
     {99, 100, 0.1, 50},
     0,
     COLLIDE_OVERLAP},
    {"relation, one just inside the other",
     100000,
     {99.9, 100, 0.01, 0},
     {99.7, 99.8, 0.01, 0},
     0,
     COLLIDE_OVERLAP},
    {"relation, a near miss", 100000, {99, 100, 0.1, 0}, {99, 100, 0.1, 200.3}, 0, COLLIDE_APART},
    {"relation, spikes in deep overlap", 100000, {30, 100, 10, 0}, {30, 100, 10, 10}, 0, COLLIDE_OVERLAP},
};

/* NULL if it cannot be built. */
static collide_shape *build_star(rng *random, star form, size_t vertices) {
    collide_vec *points = malloc(vertices * sizeof *points);
    if (!points)
        return NULL;
    double phase = rng_real(random, 0, 360);
    for (size_t i = 0; i < vertices; i++) {
        double radius = (i % 2 ? form.inner : form.outer) + rng_real(random, -form.jitter, form.jitter);
        points[i] =
            vec_step(vec(form.x, 0), turn_of_degrees(phase + 360.0 * (double)i / (double)vertices), radius);
    }
    collide_spec spec = collide_spec_polygon(points, vertices);
    collide_shape *shape;
    collide_shape_new(&spec, &shape, NULL);
    free(points);
    return shape;
}

static bool is_answered(rng *random, const workload *work) {
    collide_shape *a = build_star(random, work->a, work->vertices);
    collide_shape *b = build_star(random, work->b, work->vertices);
    collide_result result;
    collide_status status = collide_test(a, b, &(collide_query){.fields = work->fields}, &result);
    collide_shape_free(a);
    collide_shape_free(b);
    if (status == COLLIDE_OK && result.relation == work->relation)
        return true;
    printf("%s: %s\n", work->name, status == COLLIDE_OK ? "the wrong relation" : collide_status_text(status));
    return false;
}

unsigned stress_large_polygons(uint64_t seed) {
    unsigned failures = 0;
    printf("CPU seconds to build two polygons and answer, mean and worst of %d.\n\n", ROUNDS);
    for (const workload *work = WORKLOADS; work < WORKLOADS + sizeof WORKLOADS / sizeof *work; work++) {
        double total = 0, worst = 0;
        for (unsigned round = 0; round < ROUNDS; round++) {
            rng random = rng_for_case(seed, round);
            double started = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
            failures += !is_answered(&random, work);
            double seconds = seconds_on(CLOCK_PROCESS_CPUTIME_ID) - started;
            total += seconds;
            worst = fmax(worst, seconds);
        }
        printf("%6zu vertices, %-36s %7.3f %7.3f\n", work->vertices, work->name, total / ROUNDS, worst);
        fflush(stdout);
    }
    return failures;
}
