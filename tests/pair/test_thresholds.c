/* What collide_test counts as a hit. */
#include "support/testing.h"

#include <math.h>

#include "support/figure.h"

static collide_status test(collide_spec first, collide_spec second, collide_query query,
                           collide_result *result) {
    figure figures[] = {figure_of(first), figure_of(second)};
    collide_shape *a = figure_build(&figures[0]), *b = figure_build(&figures[1]);
    collide_status status = collide_test(a, b, &query, result);
    collide_shape_free(a);
    collide_shape_free(b);
    return status;
}

/* Also checks that the query leaves the relation alone, and leaks no field that only it needed. */
static bool hits(collide_spec a, collide_spec b, collide_query query) {
    collide_result plain, result;
    assert_int_equal(test(a, b, (collide_query){0}, &plain), COLLIDE_OK);
    assert_int_equal(test(a, b, query, &result), COLLIDE_OK);
    assert_int_equal(result.relation, plain.relation);
    assert_int_equal(result.fields, 0);
    return result.hit;
}

static collide_spec tile(double x) {
    return collide_spec_rect(x, 0, 1, 1);
}

static collide_spec moving(collide_spec spec, double dx) {
    spec.move.x = dx;
    return spec;
}

static collide_query deeper_than(double depth) {
    return (collide_query){.has_min_depth = true, .min_depth = depth};
}

static collide_query iou_above(double iou) {
    return (collide_query){.has_min_iou = true, .min_iou = iou};
}

static collide_query within(double gap) {
    return (collide_query){.has_within = true, .within = gap};
}

static void strict_drops_a_touch(void **state) {
    (void)state;
    assert_true(hits(tile(0), tile(1), (collide_query){0}));
    assert_false(hits(tile(0), tile(1), (collide_query){.strict = true}));
    assert_true(hits(tile(0), tile(0.5), (collide_query){.strict = true}));
    assert_false(hits(tile(0), tile(2), (collide_query){0}));
}

static void the_band_parts_the_relations(void **state) {
    (void)state;
    const double gaps[] = {3e-12, 1e-12, -1e-12, -3e-12}; /* the band is 2e-12 */
    const collide_relation relations[] = {COLLIDE_APART, COLLIDE_TOUCH, COLLIDE_TOUCH, COLLIDE_OVERLAP};
    for (size_t i = 0; i < 4; i++) {
        double x = 1 + gaps[i];
        const collide_vec wedge[] = {{x, 0.5}, {2, 0}, {2, 1}};
        const collide_spec others[] = {tile(x), collide_spec_circle(x + 0.5, 0.5, 0.5),
                                       collide_spec_segment(x, 0.5, 2, 1), collide_spec_polygon(wedge, 3),
                                       collide_spec_ellipse(x + 0.5, 0.5, 0.5, 0.25)};
        for (size_t j = 0; j < 10; j++) {
            collide_result result;
            collide_spec fixed = j % 2 ? tile(0) : collide_spec_circle(0.5, 0.5, 0.5);
            assert_int_equal(test(fixed, others[j / 2], (collide_query){0}, &result), COLLIDE_OK);
            assert_int_equal(result.relation, relations[i]);
        }
    }
}

static void min_depth_is_exceeded_in_the_decimals_as_typed(void **state) {
    (void)state;
    assert_true(hits(tile(0), tile(0.7), deeper_than(0.29)));
    assert_false(hits(tile(0), tile(0.7), deeper_than(0.3))); /* 1 - 0.7 > 0.3 in doubles */
    assert_false(hits(tile(0), tile(1), deeper_than(0)));
    assert_true(hits(collide_spec_line(0, 0, 1, 1), collide_spec_line(0, 1, 1, 0), deeper_than(1e9)));
}

static void min_iou_needs_two_solids(void **state) {
    (void)state;
    assert_true(hits(tile(0), tile(0.6), iou_above(0.24)));
    assert_false(hits(tile(0), tile(0.6), iou_above(0.25)));
    assert_false(hits(tile(0), tile(0), iou_above(1)));
    assert_false(hits(tile(0), tile(1), iou_above(0)));
    assert_false(hits(tile(0), collide_spec_point(0.5, 0.5), iou_above(0)));
}

static void both_minimums_must_hold(void **state) {
    (void)state;
    collide_query query = {.has_min_depth = true, .min_depth = 0.3, .has_min_iou = true, .min_iou = 0.2};
    assert_true(hits(tile(0), tile(0.6), query));
    assert_false(hits(tile(0), tile(0.68), query));
    query.min_depth = 0.5;
    assert_false(hits(tile(0), tile(0.6), query));
}

static void within_includes_its_limit(void **state) {
    (void)state;
    assert_true(hits(tile(0), tile(1.3), within(0.3))); /* 1.3 - 1 > 0.3 in doubles */
    assert_false(hits(tile(0), tile(1.3), within(0.29)));
    assert_true(hits(tile(0), tile(1), within(0)));
    assert_true(hits(tile(0), tile(0.5), within(0)));
}

static void within_covers_the_whole_move(void **state) {
    (void)state;
    collide_spec passer = moving(collide_spec_circle(-10, 3, 1), 20);
    assert_true(hits(tile(0), passer, within(1)));
    assert_false(hits(tile(0), passer, within(0.9)));
}

/* They are 0.000447 apart at the start, and part from there. */
static void within_is_exact_between_curves_that_run_side_by_side(void **state) {
    (void)state;
    collide_spec lower = collide_spec_bezier((collide_vec[]){{0, 0}, {5, 10}, {10, 0}}, 3);
    collide_spec upper = collide_spec_bezier((collide_vec[]){{0, 0.001}, {5, 10.001}, {10, 0.001}}, 3);
    upper.move.y = 0.1;
    assert_false(hits(lower, upper, within(0.0001)));
    assert_false(hits(lower, upper, within(0.00044)));
    assert_true(hits(lower, upper, within(0.00045)));
}

/* Two rows of parabolas, whose boxes meet though they stay 0.538 apart. */
static void within_is_exact_among_many_curves(void **state) {
    (void)state;
    enum {
        WAVES = 300
    };
    static collide_command commands[WAVES + 1];
    collide_shape *waves[2];
    for (int y = 0; y < 2; y++) {
        commands[0] = (collide_command){.verb = COLLIDE_MOVE_TO, .to = {0, y}};
        for (int i = 1; i <= WAVES; i++)
            commands[i] =
                (collide_command){.verb = COLLIDE_CUBIC_TO,
                                  .control = {{2 * i - 4.0 / 3, y + 4.0 / 3}, {2 * i - 2.0 / 3, y + 4.0 / 3}},
                                  .to = {2 * i, y}};
        collide_spec placing = {.kind = COLLIDE_PATH, .move = {0, y}};
        assert_int_equal(collide_shape_new_path(&placing, &(collide_path){commands, WAVES + 1},
                                                COLLIDE_FILL_NONE, &waves[y], NULL),
                         COLLIDE_OK);
    }
    for (int reaches = 0; reaches < 2; reaches++) {
        collide_query query = within(reaches ? 0.54 : 0.53);
        collide_result result;
        assert_int_equal(collide_test(waves[0], waves[1], &query, &result), COLLIDE_OK);
        assert_int_equal(result.hit, reaches);
    }
    collide_shape_free(waves[0]);
    collide_shape_free(waves[1]);
}

static void a_minimum_judges_a_moving_overlap_by_its_start_or_not_at_all(void **state) {
    (void)state;
    collide_result result;
    assert_int_equal(test(tile(0), moving(tile(3), -5), deeper_than(0.1), &result),
                     COLLIDE_THRESHOLD_ON_MOVE);
    assert_false(result.hit);
    assert_false(hits(tile(0), moving(tile(3), -2), deeper_than(0.1)));
    assert_true(hits(tile(0), moving(tile(0.5), 5), deeper_than(0.1)));
}

static void senseless_arguments_are_refused(void **state) {
    (void)state;
    const collide_query queries[] = {deeper_than(-1), iou_above(-1), within(-1), within(NAN)};
    collide_result result;
    for (size_t i = 0; i < sizeof queries / sizeof *queries; i++) {
        assert_int_equal(test(tile(0), tile(0), queries[i], &result), COLLIDE_INVALID);
        assert_false(result.hit);
    }
    assert_int_equal(collide_test(NULL, NULL, NULL, &result), COLLIDE_INVALID);
    assert_int_equal(test(tile(0), tile(0), (collide_query){0}, NULL), COLLIDE_INVALID);
}

/* These fields are those of one kernel, which knows nothing of characters. */
static void a_still_character_counts_as_moving(void **state) {
    (void)state;
    collide_character rules = {.up = {0, 1}};
    collide_query query = {.fields = COLLIDE_FIELD_T, .character = &rules};
    collide_result result;
    assert_int_equal(test(tile(0), tile(0.5), query, &result), COLLIDE_OK);
    assert_int_equal(result.fields, COLLIDE_FIELD_T);
    rules.up.y = 0;
    assert_int_equal(test(tile(0), tile(0.5), query, &result), COLLIDE_INVALID);
}

static void a_characters_rules_hold_on_every_way_to_an_answer(void **state) {
    (void)state;
    figure figures[] = {figure_of(tile(0)), figure_of(tile(0.5))};
    collide_shape *platform = figure_build(&figures[0]), *body = figure_build(&figures[1]), *nothing;
    assert_int_equal(collide_shape_new_empty(&nothing), COLLIDE_OK);
    collide_character rules = {.up = {0, 1}, .one_way = 1};
    collide_query query = {.fields = COLLIDE_FIELD_TRAVEL, .character = &rules};
    collide_result result;
    bool hit;
    assert_int_equal(collide_hits(platform, body, &query, &hit), COLLIDE_OK);
    assert_false(hit);
    assert_int_equal(collide_test(nothing, body, &query, &result), COLLIDE_OK);
    assert_int_equal(result.fields, COLLIDE_FIELD_TRAVEL);

    query.lonlat = true;
    assert_int_equal(collide_test(platform, body, &query, &result), COLLIDE_OFF_THE_GLOBE);
    query = (collide_query){.has_min_depth = true, .min_depth = -1, .character = &rules};
    assert_int_equal(collide_test(platform, body, &query, &result), COLLIDE_INVALID);
    query.has_min_depth = false;
    rules.up.y = 0;
    assert_int_equal(collide_hits(platform, body, &query, &hit), COLLIDE_INVALID);
    assert_int_equal(collide_test(nothing, body, &query, &result), COLLIDE_INVALID);
    collide_shape_free(platform);
    collide_shape_free(body);
    collide_shape_free(nothing);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strict_drops_a_touch),
        cmocka_unit_test(the_band_parts_the_relations),
        cmocka_unit_test(min_depth_is_exceeded_in_the_decimals_as_typed),
        cmocka_unit_test(min_iou_needs_two_solids),
        cmocka_unit_test(both_minimums_must_hold),
        cmocka_unit_test(within_includes_its_limit),
        cmocka_unit_test(within_covers_the_whole_move),
        cmocka_unit_test(within_is_exact_between_curves_that_run_side_by_side),
        cmocka_unit_test(within_is_exact_among_many_curves),
        cmocka_unit_test(a_minimum_judges_a_moving_overlap_by_its_start_or_not_at_all),
        cmocka_unit_test(a_still_character_counts_as_moving),
        cmocka_unit_test(a_characters_rules_hold_on_every_way_to_an_answer),
        cmocka_unit_test(senseless_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
