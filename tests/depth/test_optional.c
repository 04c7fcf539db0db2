/* What is left out when a search runs out of budget, and the threshold that needs no whole search. Running a
 * budget out takes seconds, which is left to tests/limits; here the second attempt is called directly. */
#include "depth/terrain.h"
#include "pair/optional.h"
#include "support/pairing.h"
#include "support/testing.h"

enum {
    DEFAULTS = COLLIDE_FIELDS_DEFAULT,
    WAY_OUT = COLLIDE_FIELD_NORMAL | COLLIDE_FIELD_DEPTH | COLLIDE_FIELD_POINT,
    MOVING = COLLIDE_FIELD_START | COLLIDE_FIELD_T,
};

static void only_the_searched_fields_are_left_out(void **state) {
    (void)state;
    const struct {
        double x, move, spin;
        collide_fields fields, optional;
        collide_fields kept, omitted; /* none omitted: the query fails */
    } cases[] = {
        {9, 0, 0, DEFAULTS, DEFAULTS, COLLIDE_FIELD_RECT, WAY_OUT},
        {9, 5, 0, DEFAULTS, DEFAULTS, MOVING | COLLIDE_FIELD_RECT, WAY_OUT},
        {20, 0, 0, DEFAULTS, DEFAULTS, 0, COLLIDE_FIELD_DISTANCE},
        {20, -15, 0, DEFAULTS, DEFAULTS, MOVING | COLLIDE_FIELD_NORMAL | COLLIDE_FIELD_POINT,
         COLLIDE_FIELD_SLIDE},
        {20, 0, 90, DEFAULTS | COLLIDE_FIELD_CLEARANCE, COLLIDE_FIELD_CLEARANCE, COLLIDE_FIELD_START,
         COLLIDE_FIELD_CLEARANCE},
        {20, 0, 90, DEFAULTS, DEFAULTS, 0, 0},                       /* it was the verdict that ran out */
        {9, 0, 0, DEFAULTS, DEFAULTS & ~COLLIDE_FIELD_NORMAL, 0, 0}, /* the normal needs the same search */
        {9, 0, 0, DEFAULTS, 0, 0, 0},
    };
    collide_shape *a = built(collide_spec_rect(0, 0, 10, 10));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        collide_spec spec = collide_spec_rect(cases[i].x, 2, 3, 3);
        spec.move.x = cases[i].move;
        spec.spin = cases[i].spin;
        collide_shape *b = built(spec);
        collide_query query = {.fields = cases[i].fields, .optional = cases[i].optional};
        collide_result result;
        collide_status status = optional_test_again(a, b, &query, &result);
        assert_int_equal(status, cases[i].omitted ? COLLIDE_OK : COLLIDE_OUT_OF_BUDGET);
        if (status == COLLIDE_OK) {
            assert_int_equal(result.fields, cases[i].kept | COLLIDE_FIELD_OMITTED);
            assert_int_equal(result.omitted, cases[i].omitted);
            assert_int_equal(result.hit, cases[i].x < 10 || cases[i].move < 0);
        }
        collide_shape_free(b);
    }
    collide_shape_free(a);
}

static bool is_deeper(const collide_shape *a, const collide_shape *b, double depth, collide_fields fields) {
    collide_query query = {.fields = fields, .has_min_depth = true, .min_depth = depth};
    collide_result result;
    assert_int_equal(collide_test(a, b, &query, &result), COLLIDE_OK);
    assert_int_equal(result.fields & ~fields, 0);
    return result.hit;
}

static void the_threshold_agrees_with_the_depth(void **state) {
    (void)state;
    unsigned overlaps = 0;
    for (uint64_t i = 0; i < number_from_environment("CASES", 10) * 2 * KIND_PAIRS; i++) {
        rng random = rng_for_case(number_from_environment("SEED", 1), i);
        pairing pair = random_pairing(&random, i, MOTION_STILL);
        collide_result whole = answer_of_pair(&pair.a, &pair.b, COLLIDE_FIELD_DEPTH);
        if (whole.relation != COLLIDE_OVERLAP)
            continue;
        overlaps++;
        bool has_way_out = whole.fields & COLLIDE_FIELD_DEPTH; /* crossing lines have none */
        double depth = has_way_out ? whole.depth : 1e9, band = COLLIDE_BAND * whole.scale;
        collide_shape *a = figure_build(&pair.a), *b = figure_build(&pair.b);
        for (collide_fields fields = 0; fields <= COLLIDE_FIELD_DEPTH; fields += COLLIDE_FIELD_DEPTH) {
            assert_of_pair(is_deeper(a, b, max2(depth - 2 * band, 0), fields), "too shallow", &pair.a,
                           &pair.b);
            assert_of_pair(is_deeper(a, b, depth, fields) != has_way_out, "too deep", &pair.a, &pair.b);
        }
        collide_shape_free(a);
        collide_shape_free(b);
    }
    assert_true(overlaps > KIND_PAIRS);
}

/* The whole search would run out of budget. */
static void a_threshold_needs_no_whole_search(void **state) {
    (void)state;
    rng random = rng_for_case(1, 0);
    star spiky = {20000, {30, 100}, 1, {0, 0}};
    collide_shape *a = star_polygon(&random, spiky), *b = star_polygon(&random, spiky);
    assert_true(is_deeper(a, b, 1e-4, 0));
    collide_shape_free(a);
    collide_shape_free(b);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_searched_fields_are_left_out),
        cmocka_unit_test(the_threshold_agrees_with_the_depth),
        cmocka_unit_test(a_threshold_needs_no_whole_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
