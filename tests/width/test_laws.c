/* The laws of growing and stroking, on seeded cases. SEED, FIRST and CASES choose the run. */
#include "math/vec.h"
#include "support/testing.h"
#include "support/width_laws.h"

static void hold(width_trial *trial, uint64_t cases) {
    uint64_t seed = number_from_environment("SEED", 1), first = number_from_environment("FIRST", 0);
    unsigned failures = 0;
    for (uint64_t index = 0; index < number_from_environment("CASES", cases); index++)
        failures += !trial(seed, first + index);
    assert_int_equal(failures, 0);
}

static void a_point_is_in_a_grown_shape_if_it_is_within_the_distance(void **state) {
    (void)state;
    hold(grows_by_its_distance, 1600);
}

static void growing_twice_is_growing_by_the_sum(void **state) {
    (void)state;
    hold(grows_in_two_steps, 800);
}

static void a_round_stroke_is_its_grown_path(void **state) {
    (void)state;
    hold(round_stroke_is_grown_path, 400);
}

static void a_stroke_is_its_normals_caps_and_joins(void **state) {
    (void)state;
    hold(strokes_as_svg_defines, 400);
}

/* Such an outline is offset in pieces. */
static void a_rough_outline_grows_and_shrinks_by_its_distance(void **state) {
    (void)state;
    enum {
        CORNERS = 400
    };
    collide_vec points[CORNERS];
    rng random = rng_for_case(number_from_environment("SEED", 1), 0);
    for (int i = 0; i < CORNERS; i++) {
        double radius = rng_real(&random, 9.8, 10);
        points[i] = vec_scale(turn_of_degrees(360.0 * i / CORNERS), radius);
    }
    collide_spec spec = collide_spec_polygon(points, CORNERS);
    collide_shape *coast, *grown;
    assert_int_equal(collide_shape_new(&spec, &coast, NULL), COLLIDE_OK);
    for (int distance = -4; distance <= 4; distance += 8) {
        assert_int_equal(collide_shape_new_grown(coast, distance, &grown, NULL), COLLIDE_OK);
        assert_null(flaw_in_growth(coast, grown, distance, 1e-10));
        collide_shape_free(grown);
    }
    collide_shape_free(coast);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_is_in_a_grown_shape_if_it_is_within_the_distance),
        cmocka_unit_test(growing_twice_is_growing_by_the_sum),
        cmocka_unit_test(a_rough_outline_grows_and_shrinks_by_its_distance),
        cmocka_unit_test(a_round_stroke_is_its_grown_path),
        cmocka_unit_test(a_stroke_is_its_normals_caps_and_joins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
