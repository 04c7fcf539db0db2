/* The field `manifold`. SEED and KERNEL_CASES vary the run. */
#include <math.h>

#include "support/generate.h"
#include "support/testing.h"

static const collide_fields FIELDS = COLLIDE_FIELDS_DEFAULT | COLLIDE_FIELD_MANIFOLD;

static double gap_to(const figure *shape, collide_vec at) {
    figure point = figure_of(collide_spec_point(at.x, at.y));
    collide_result result = answer_of_pair(shape, &point, COLLIDE_FIELD_DISTANCE);
    return result.hit ? 0 : result.distance;
}

/* Each point is one of B, and its depth takes it to A. The deepest is the pair's depth. */
static void each_point_is_as_deep_as_it_says(void **state) {
    (void)state;
    size_t counts[3] = {0};
    for (uint64_t index = 0; index < number_from_environment("KERNEL_CASES", 6000); index++) {
        rng random = rng_for_case(number_from_environment("SEED", 1), index);
        grain numbers = index % 2 ? GRAIN_WHOLE : GRAIN_REAL;
        figure a = random_figure(&random, (figure_kind)rng_int(&random, 0, KIND_ROUNDED), numbers);
        figure b = random_figure(&random, (figure_kind)rng_int(&random, 0, KIND_ROUNDED), numbers);
        collide_result result = answer_of_pair(&a, &b, FIELDS);
        if (!(result.fields & COLLIDE_FIELD_MANIFOLD))
            continue;
        double deepest = -INFINITY, tolerance = 1e-7;
        counts[result.manifold.count]++;
        for (size_t i = 0; i < result.manifold.count; i++) {
            collide_manifold_point at = result.manifold.points[i];
            collide_vec out = {at.point.x + at.depth * result.normal.x,
                               at.point.y + at.depth * result.normal.y};
            assert_of_pair(gap_to(&b, at.point) < tolerance, "a point of the manifold is in B", &a, &b);
            assert_of_pair(gap_to(&a, out) < tolerance, "its depth takes it to A", &a, &b);
            deepest = fmax(deepest, at.depth);
        }
        assert_of_pair(is_near(deepest, result.depth, tolerance), "the deepest has the pair's depth", &a, &b);
    }
    assert_true(counts[0] == 0 && counts[1] > 0 && counts[2] > 0);
}

static void a_rocking_box_keeps_two_points_and_their_ids(void **state) {
    (void)state;
    figure lower = figure_of(collide_spec_rect(0, 0, 2, 2)),
           upper = figure_of(collide_spec_rect(0, 1.99, 2, 2));
    collide_manifold level = answer_of_pair(&lower, &upper, FIELDS).manifold;
    assert_true(level.count == 2 && level.ids[0] != level.ids[1]);
    for (int step = -3; step <= 3; step++) {
        figure rocked = figure_moved(upper, (collide_vec){step % 2 * 0.05, 0});
        rocked.spec.angle = 0.01 * step;
        collide_manifold manifold = answer_of_pair(&lower, &rocked, FIELDS).manifold;
        assert_int_equal(manifold.count, 2);
        assert_memory_equal(manifold.ids, level.ids, sizeof level.ids);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_point_is_as_deep_as_it_says),
        cmocka_unit_test(a_rocking_box_keeps_two_points_and_their_ids),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
