/* Distances and areas on WGS 84. The tables are from GeographicLib's GeodSolve and Planimeter. SEED and CASES
 * vary the rest. */
#include <math.h>

#include "globe/places.h"
#include "support/testing.h"

typedef struct known {
    collide_vec from, to;
    double value;
} known;

static void geodesics(void **state) {
    (void)state;
    static const known table[] = {
        {{13.4, 52.5}, {13.40001, 52.50001}, 1.303623},
        {{-73.9857, 40.7484}, {-0.1276, 51.5072}, 5581442.073057},
        {{179.9, -16}, {-179.5, -17}, 127866.573948},
        {{0, 90}, {77, 89.5}, 55846.975448},
        {{10, -89.999}, {-170, -89.999}, 223.387959},
        {{0, 0}, {90, 0}, 10018754.171395},
        {{20, -90}, {20, 90}, 20003931.458625},
        {{0, 0}, {179.5, 0}, 19980861.908891},
        {{0, 0}, {180, 0}, 20003931.458625},
        {{0, 30}, {179.8, -30}, 20000239.437725},
        {{5, 41}, {-175.2, -40.9}, 19989981.433714},
        {{350, 10}, {-5, 10}, 548191.571273},
    };
    for (const known *row = table; row < table + sizeof table / sizeof *table; row++) {
        assert_near(collide_lonlat_distance(row->from, row->to), row->value, 1e-9 * row->value + 1e-6);
        assert_near(collide_lonlat_distance(row->to, row->from), row->value, 1e-9 * row->value + 1e-6);
    }
    assert_true(isnan(collide_lonlat_distance((collide_vec){0, 91}, (collide_vec){0, 0})));
}

static double area_of(collide_spec spec) {
    collide_shape *shape = shape_of_spec(spec);
    double area;
    assert_int_equal(collide_lonlat_area(shape, &area), COLLIDE_OK);
    collide_shape_free(shape);
    return area;
}

static void areas_of_boxes(void **state) {
    (void)state;
    static const known table[] = {
        {{13.4, 52.5}, {13.401, 52.501}, 7556.7506}, {{-55, 2}, {-51, 6}, 196439354198},
        {{170, -20}, {190, -10}, 2.3771037703e+12},  {{0, 89}, {90, 90}, 9798001347.26},
        {{-30, -60}, {100, 70}, 1.66162905474e+14},  {{-180, -90}, {180, 90}, 510065621724088},
    };
    for (const known *row = table; row < table + sizeof table / sizeof *table; row++)
        assert_near(area_of(collide_spec_box(row->from.x, row->from.y, row->to.x, row->to.y)), row->value,
                    1e-7 * row->value);
}

static void a_circle_has_the_area_of_its_polygon(void **state) {
    (void)state;
    enum {
        CORNERS = 20000
    };
    static collide_vec corners[CORNERS];
    for (int i = 0; i < CORNERS; i++)
        corners[i] =
            (collide_vec){10 + 25 * cos(i * 2 * M_PI / CORNERS), 60 + 25 * sin(i * 2 * M_PI / CORNERS)};
    double area = area_of(collide_spec_polygon(corners, CORNERS));
    assert_near(area_of(collide_spec_circle(10, 60, 25)), area, 1e-7 * area);
}

static collide_status ask(collide_spec a, collide_spec b, collide_query query, collide_result *result) {
    collide_shape *shapes[] = {shape_of_spec(a), shape_of_spec(b)};
    query.lonlat = true;
    collide_status status = collide_test(shapes[0], shapes[1], &query, result);
    collide_shape_free(shapes[0]);
    collide_shape_free(shapes[1]);
    return status;
}

static void common_areas_and_their_thresholds(void **state) {
    (void)state;
    collide_spec south = collide_spec_box(0, 0, 10, 60), north = collide_spec_box(0, 30, 10, 90);
    double common = area_of(collide_spec_box(0, 30, 10, 60)), whole = area_of(collide_spec_box(0, 0, 10, 90));
    collide_result result;
    assert_int_equal(ask(south, north, (collide_query){.fields = COLLIDE_FIELDS_ALL}, &result), COLLIDE_OK);
    assert_near(result.area, common, 1e-9 * common);
    assert_near(result.iou, common / whole, 1e-9);
    assert_near(result.share, common / area_of(north), 1e-9);
    assert_int_equal(result.fields & (COLLIDE_FIELD_NORMAL | COLLIDE_FIELD_DEPTH | COLLIDE_FIELD_POINT), 0);
    assert_near(result.rect.h, 30, 0);
    collide_result_free(&result);
    for (int passes = 0; passes < 2; passes++) {
        double factor = passes ? 0.999 : 1.001;
        ask(south, north, (collide_query){.has_min_area = true, .min_area = common * factor}, &result);
        assert_int_equal(result.hit, passes);
        ask(south, north, (collide_query){.has_min_iou = true, .min_iou = common / whole * factor}, &result);
        assert_int_equal(result.hit, passes);
    }
    ask(north, collide_spec_box(-1e6, -1e6, 1e6, 1e6), (collide_query){.fields = COLLIDE_FIELD_AREA},
        &result);
    assert_near(result.area, area_of(north), 1);
}

static void what_has_no_meaning_there_is_refused(void **state) {
    (void)state;
    collide_spec zone = collide_spec_box(0, 0, 10, 10), mover = collide_spec_point(20, 0);
    const collide_query gap = {.fields = COLLIDE_FIELD_DISTANCE};
    collide_result result;
    mover.move.x = 1;
    assert_int_equal(ask(zone, mover, gap, &result), COLLIDE_OFF_THE_GLOBE);
    assert_int_equal(ask(zone, collide_spec_point(0, 120), gap, &result), COLLIDE_OFF_THE_GLOBE);
    assert_int_equal(ask(zone, collide_spec_line(0, 20, 1, 20), gap, &result), COLLIDE_OFF_THE_GLOBE);
    assert_int_equal(ask(zone, zone, (collide_query){.has_min_depth = true}, &result), COLLIDE_OFF_THE_GLOBE);
    assert_int_equal(
        ask(zone, collide_spec_box(0, 0, 1, 99), (collide_query){.fields = COLLIDE_FIELD_SHARE}, &result),
        COLLIDE_OFF_THE_GLOBE);
}

static void shapes_that_meet_past_the_antimeridian_have_no_gap(void **state) {
    (void)state;
    const collide_query gap = {.fields = COLLIDE_FIELD_DISTANCE};
    collide_result result;
    ask(collide_spec_box(170, 0, 190, 10), collide_spec_point(-175, 5), gap, &result);
    assert_true(result.relation == COLLIDE_APART && result.distance == 0);
    ask(collide_spec_box(170, 0, 180, 10), collide_spec_box(-180, 5, -170, 20), gap, &result);
    assert_true(result.relation == COLLIDE_APART && result.distance == 0);
}

/* No two places of the shapes are nearer than the gap, and `closest` names two that are that near. */
static void a_gap_is_the_least_distance(void **state) {
    (void)state;
    enum {
        SAMPLES = 48
    };
    size_t apart = 0;
    for (uint64_t index = 0; index < number_from_environment("CASES", 150); index++) {
        rng random = rng_for_case(number_from_environment("SEED", 1), index);
        region around = random_region(&random);
        place a = random_place(&random, around), b = random_place(&random, around);
        collide_result result, on;
        collide_query query = {.fields = COLLIDE_FIELD_DISTANCE | COLLIDE_FIELD_CLOSEST};
        assert_int_equal(ask(place_spec(&a), place_spec(&b), query, &result), COLLIDE_OK);
        if (!(result.fields & COLLIDE_FIELD_CLOSEST))
            continue;
        apart++;
        assert_near(collide_lonlat_distance(result.closest[0], result.closest[1]), result.distance, 1e-5);
        for (int side = 0; side < 2; side++) {
            collide_vec at = result.closest[side];
            ask(place_spec(side ? &b : &a), collide_spec_point(at.x, at.y), (collide_query){0}, &on);
            assert_true(on.hit);
        }
        double least = INFINITY;
        for (int i = 0; i <= SAMPLES; i++)
            for (int j = 0; j <= SAMPLES; j++)
                least = fmin(least, collide_lonlat_distance(place_at(&a, (double)i / SAMPLES),
                                                            place_at(&b, (double)j / SAMPLES)));
        if (result.distance > least * (1 + 1e-5) + 1e-6)
            fail_msg("case %d: the gap is %.9g, but two places are %.9g apart", (int)index, result.distance,
                     least);
    }
    assert_true(apart > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(geodesics),
        cmocka_unit_test(areas_of_boxes),
        cmocka_unit_test(a_circle_has_the_area_of_its_polygon),
        cmocka_unit_test(common_areas_and_their_thresholds),
        cmocka_unit_test(what_has_no_meaning_there_is_refused),
        cmocka_unit_test(shapes_that_meet_past_the_antimeridian_have_no_gap),
        cmocka_unit_test(a_gap_is_the_least_distance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
