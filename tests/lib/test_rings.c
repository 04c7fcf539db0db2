/* Random rings on a small grid, judged by exact arithmetic on every pair of edges. */
#include "shape/outline.h"
#include "spec/simple.h"
#include "support/rng.h"
#include "support/testing.h"

enum {
    TRIALS = 30000,
    MAX_POINTS = 9
};

typedef enum Verdict {
    SIMPLE,
    TOUCHING,
    CROSSING
} Verdict;

static int side_of(Vec from, Vec to, Vec point) {
    double area = vec_cross(vec_sub(to, from), vec_sub(point, from));
    return (area > 0) - (area < 0);
}

static bool lies_on(Vec from, Vec to, Vec point) {
    return side_of(from, to, point) == 0 && vec_dot(vec_sub(from, point), vec_sub(to, point)) <= 0;
}

static Verdict judge_exactly(const Vec *points, int count) {
    Verdict verdict = SIMPLE;
    for (int i = 0; i < count; i++)
        for (int j = 0; j < count; j++) {
            Vec a = points[i], b = points[(i + 1) % count], c = points[j], d = points[(j + 1) % count];
            if (side_of(a, b, c) * side_of(a, b, d) < 0 && side_of(c, d, a) * side_of(c, d, b) < 0)
                return CROSSING;
            if (j != i && j != (i + 1) % count && lies_on(a, b, c))
                verdict = TOUCHING;
        }
    return verdict;
}

/* Between grid lines, a sound ring winds once or not at all, and always the same way. */
static bool winds_soundly(const Vec *points, int count) {
    int least = 0, most = 0;
    for (int edges = 0; edges < 30 * 30; edges++) {
        Vec probe = {0.2 * (edges % 30) + 0.0137, 0.2 * floor(edges / 30.0) + 0.0071};
        int winding = 0;
        for (int i = 0; i < count; i++) {
            Vec from = points[i], to = points[(i + 1) % count];
            int rise = (to.y > probe.y) - (from.y > probe.y);
            winding += side_of(from, to, probe) == rise ? rise : 0;
        }
        least = winding < least ? winding : least;
        most = winding > most ? winding : most;
    }
    return most - least <= 1;
}

static void crossing_rings_are_refused_and_simple_ones_pass_the_sweep(void **state) {
    (void)state;
    rng random = rng_for_case(number_from_environment("SEED", 1), 20);
    int seen[3] = {0};
    for (int trial = 0; trial < TRIALS; trial++) {
        Vec points[MAX_POINTS];
        int count = rng_int(&random, 4, MAX_POINTS), size = rng_int(&random, 2, 5);
        for (int i = 0; i < count; i++) {
            points[i].x = rng_int(&random, 0, size);
            points[i].y = rng_int(&random, 0, size);
        }
        Verdict verdict = judge_exactly(points, count);
        seen[verdict]++;
        collide_spec spec = collide_spec_polygon(points, (size_t)count);
        spec.angle = trial % 2 ? rng_real(&random, 0, 360) : 0;
        collide_shape *shape = NULL;
        bool built = collide_shape_new(&spec, &shape, NULL) == COLLIDE_OK;
        if (built ? verdict == CROSSING || !winds_soundly(points, count) : verdict == SIMPLE)
            fail_msg("trial %d was %s", trial, built ? "built" : "refused");
        Budget budget = budget_start();
        if (verdict == SIMPLE && shape && !rings_are_simple(shape->as.poly.outline, 1e-12, &budget) &&
            spec.angle == 0)
            fail_msg("trial %d is simple, but the sweep was in doubt", trial);
        collide_shape_free(shape);
    }
    assert_true(seen[SIMPLE] > 1000 && seen[TOUCHING] > 1000 && seen[CROSSING] > 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(crossing_rings_are_refused_and_simple_ones_pass_the_sweep)};
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
