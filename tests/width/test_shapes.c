/* Grown shapes, strokes, intersections and the empty shape, in closed form. */
#include <string.h>

#include "pair/dispatch.h"
#include "query/query.h"
#include "support/generate.h"
#include "support/testing.h"

static collide_shape *built(collide_spec spec) {
    collide_shape *shape = NULL;
    assert_int_equal(collide_shape_new(&spec, &shape, NULL), COLLIDE_OK);
    return shape;
}

/* It takes over the source. */
static collide_shape *grown(collide_shape *source, double distance) {
    collide_shape *shape = NULL;
    assert_int_equal(collide_shape_new_grown(source, distance, &shape, NULL), COLLIDE_OK);
    collide_shape_free(source);
    return shape;
}

static collide_shape *stroked(const char *data, collide_fill_rule fill_rule, collide_stroke stroke) {
    collide_path path;
    collide_shape *shape = NULL;
    assert_int_equal(collide_path_parse(data, strlen(data), &path, NULL), COLLIDE_OK);
    assert_int_equal(collide_shape_new_stroke(NULL, &path, fill_rule, &stroke, &shape, NULL), COLLIDE_OK);
    collide_path_free(&path);
    return shape;
}

/* It takes over the shape. */
static double area_of(collide_shape *shape) {
    double area = shape_area(shape);
    collide_shape_free(shape);
    return area;
}

static void straight_and_circular_outlines_stay_exact(void **state) {
    (void)state;
    static const collide_vec ell[] = {{0, 0}, {30, 0}, {30, 10}, {10, 10}, {10, 30}, {0, 30}};
    assert_near(area_of(grown(built(collide_spec_polygon(ell, 6)), 2)), 500 + 240 + 5 * PI - 4, 1e-11);
    assert_near(area_of(grown(built(collide_spec_polygon(ell, 6)), -2)), 500 - 240 + 20 - PI, 1e-11);
    assert_near(area_of(grown(built(collide_spec_arc(0, 0, 5, 0, 360)), 1)), 20 * PI, 1e-11);
    assert_near(area_of(grown(built(collide_spec_arc(0, 0, 5, 0, 360)), 7)), 144 * PI, 1e-11);
    assert_near(area_of(grown(built(collide_spec_roundrect(0, 0, 8, 6, 1)), -2)), 8, 1e-12);
}

static void a_grown_shape_keeps_its_pivot_and_motion(void **state) {
    (void)state;
    collide_spec spec = collide_spec_sector(0, 0, 1, 0, 90);
    spec.move = vec(10, 0);
    collide_shape *mover = grown(built(spec), 1), *wall = built(collide_spec_segment(7, -9, 7, 9));
    collide_result result;
    assert_int_equal(collide_test(wall, mover, NULL, &result), COLLIDE_OK);
    assert_near(result.t, 0.5, 1e-12);
    assert_vec_near(collide_shape_pivot(mover), 0, 0, 0);
    collide_shape_free(mover);
    collide_shape_free(wall);
}

static bool count_hit(void *context, const collide_hit *hit) {
    (void)hit;
    return ++*(int *)context;
}

static void what_vanishes_meets_nothing(void **state) {
    (void)state;
    collide_shape *shapes[] = {built(collide_spec_rect(-9, -9, 18, 18)),
                               grown(built(collide_spec_rect(-1, -3, 2, 6)), -1),
                               grown(built(collide_spec_segment(0, 0, 1, 1)), -0.1),
                               grown(grown(built(collide_spec_circle(0, 0, 1)), -1), 5)};
    for (int i = 1; i < 4; i++) {
        collide_result result;
        collide_query query = {.fields = COLLIDE_FIELDS_ALL, .has_within = true, .within = 100};
        assert_true(collide_shape_is_empty(shapes[i]));
        assert_int_equal(collide_test(shapes[0], shapes[i], &query, &result), COLLIDE_OK);
        assert_true(!result.hit && result.relation == COLLIDE_APART && result.fields == 0);
    }
    collide_scene *scene;
    int hits = 0;
    assert_int_equal(collide_scene_new(&(collide_scene_spec){.shapes = shapes, .count = 4}, &scene),
                     COLLIDE_OK);
    assert_int_equal(collide_scene_pairs(scene, &(collide_search){.visit = count_hit, .context = &hits}),
                     COLLIDE_OK);
    assert_int_equal(hits, 0);
    collide_scene_free(scene);
    collide_shape *joined;
    assert_int_equal(collide_shape_new_union(NULL, shapes, 4, &joined, NULL), COLLIDE_OK);
    assert_near(area_of(joined), 324, 0);
    for (int i = 0; i < 4; i++)
        collide_shape_free(shapes[i]);
}

static void caps_joins_and_the_miter_limit(void **state) {
    (void)state;
    const char *corner = "M0,0H10V10";
    const collide_fill_rule none = COLLIDE_FILL_NONE;
    assert_near(area_of(stroked(corner, none, (collide_stroke){.width = 2})), 40, 1e-12);
    assert_near(area_of(stroked(corner, none, (collide_stroke){.width = 2, .miter_limit = 1.4})), 39.5,
                1e-12);
    assert_near(
        area_of(stroked(corner, none,
                        (collide_stroke){.width = 2, .cap = COLLIDE_CAP_SQUARE, .join = COLLIDE_JOIN_ROUND})),
        43 + PI / 4, 1e-12);
    assert_near(
        area_of(stroked(corner, none,
                        (collide_stroke){.width = 2, .join = COLLIDE_JOIN_MITER_CLIP, .miter_limit = 1})),
        40 - pow(sqrt(2) - 1, 2), 1e-12);
    assert_near(area_of(stroked("M0,0H10V10H0Z", none, (collide_stroke){.width = 2})), 80, 1e-12);
    assert_near(area_of(stroked("M0,0H10V10H0Z", COLLIDE_FILL_EVENODD, (collide_stroke){.width = 2})), 144,
                1e-12);
    assert_near(area_of(stroked("M3,3Z", none, (collide_stroke){.width = 2, .cap = COLLIDE_CAP_ROUND})), PI,
                1e-12);
    collide_shape *dot = stroked("M3,3h0", COLLIDE_FILL_NONZERO, (collide_stroke){.width = 2});
    assert_true(collide_shape_is_empty(dot));
    collide_shape_free(dot);
}

/* A control point beside its end turns the path by 45 degrees within a hair, and the normals sweep a sector
 * there. */
static void a_hook_at_a_butt_cap_adds_its_fan(void **state) {
    (void)state;
    collide_shape *shape =
        stroked("M20 160C20.0001 160 160 20 160.0001 20", COLLIDE_FILL_NONE, (collide_stroke){.width = 20});
    assert_near(area_of(shape), 20 * 140 * sqrt(2) + 2 * (100 * PI / 8), 0.5);
}

static void a_stroke_is_mapped_after_it_is_made(void **state) {
    (void)state;
    const collide_affine maps[] = {{3, 0, 1, 0.5, 7, 7}, {0, 2, 2, 0, -1, 4}};
    for (int i = 0; i < 2; i++) {
        collide_stroke stroke = {.width = 2, .cap = COLLIDE_CAP_ROUND, .map = &maps[i]};
        assert_near(area_of(stroked("M0,0H10", COLLIDE_FILL_NONE, stroke)), (20 + PI) * (i ? 4 : 1.5), 1e-11);
    }
}

static void an_intersection_is_a_shape(void **state) {
    (void)state;
    collide_shape *disc = built(collide_spec_circle(0, 0, 2)), *common;
    collide_shape *others[] = {built(collide_spec_box(0, 0, 9, 9)), built(collide_spec_segment(-9, 0, 9, 0)),
                               built(collide_spec_box(1.9, 1.9, 9, 9))};
    const double widths[] = {2, 4, 0};
    for (int i = 0; i < 3; i++) {
        collide_rect box;
        assert_int_equal(collide_shape_new_intersection(disc, others[i], &common, NULL), COLLIDE_OK);
        collide_shape_bounds(common, &box);
        assert_near(box.w, widths[i], 1e-14);
        assert_true(collide_shape_is_empty(common) == (i == 2));
        assert_near(area_of(common), i ? 0 : PI, 1e-14);
        collide_shape_free(others[i]);
    }
    collide_shape_free(disc);
}

static void bad_arguments_are_refused_by_name(void **state) {
    (void)state;
    collide_shape *ray = built(collide_spec_ray(0, 0, 1, 0)), *dot = built(collide_spec_point(0, 0)), *shape;
    collide_error error;
    assert_int_equal(collide_shape_new_grown(ray, 1, &shape, &error), COLLIDE_INVALID);
    assert_int_equal(collide_shape_new_grown(dot, NAN, &shape, &error), COLLIDE_INVALID);
    assert_string_equal(error.key, "grow");
    assert_int_equal(collide_shape_new_intersection(dot, ray, &shape, &error), COLLIDE_INVALID);
    collide_path path = {
        (collide_command[]){{.verb = COLLIDE_MOVE_TO}, {.verb = COLLIDE_LINE_TO, .to = {1, 1}}}, 2};
    const collide_stroke strokes[] = {
        {.width = -1}, {.width = 1, .miter_limit = 0.5}, {.width = 1, .map = &(collide_affine){0}}};
    const char *const keys[] = {"width", "miter_limit", "map"};
    for (int i = 0; i < 3; i++) {
        assert_int_equal(
            collide_shape_new_stroke(NULL, &path, COLLIDE_FILL_NONE, &strokes[i], &shape, &error),
            COLLIDE_INVALID);
        assert_string_equal(error.key, keys[i]);
        assert_null(shape);
    }
    collide_shape_free(ray);
    collide_shape_free(dot);
}

static void assert_same_answer(const collide_result *kernel, const collide_result *general) {
    assert_int_equal(kernel->relation, general->relation);
    assert_int_equal(kernel->fields, general->fields);
    const collide_fields bits[] = {COLLIDE_FIELD_DEPTH, COLLIDE_FIELD_DISTANCE, COLLIDE_FIELD_T,
                                   COLLIDE_FIELD_RECT,  COLLIDE_FIELD_RECT,     COLLIDE_FIELD_NORMAL};
    const double gaps[] = {kernel->depth - general->depth,
                           kernel->distance - general->distance,
                           kernel->t - general->t,
                           hypot(kernel->rect.x - general->rect.x, kernel->rect.y - general->rect.y),
                           hypot(kernel->rect.w - general->rect.w, kernel->rect.h - general->rect.h),
                           vec_distance(kernel->normal, general->normal)};
    for (int i = 0; i < 6; i++)
        assert_near(kernel->fields & bits[i] ? gaps[i] : 0, 0, 1e-7);
}

static void rounded_polygons_take_the_kernels(void **state) {
    (void)state;
    static const figure_kind kinds[] = {KIND_TURNED_RECT, KIND_POLYGON, KIND_CAPSULE, KIND_SEGMENT,
                                        KIND_CIRCLE};
    unsigned rounded = 0, taken = 0;
    for (uint64_t index = 0; index < 3000; index++) {
        rng random = rng_for_case(number_from_environment("SEED", 1), index);
        figure first = random_figure(&random, kinds[index % 2], GRAIN_REAL),
               second = random_figure(&random, kinds[index % 5], GRAIN_REAL);
        second.spec.move = random_vec(&random, index % 3 ? 0 : 8, GRAIN_REAL);
        collide_shape *a = grown(figure_build(&first), 0.7),
                      *b = grown(figure_build(&second), index % 7 < 3 ? 0.3 : 0);
        collide_result kernel = {0}, general = {0};
        Budget budget = budget_start();
        rounded += a->form == FORM_ROUNDED && b->form != FORM_AREAL;
        if (pair_closed_form(a, b, COLLIDE_FIELDS_DEFAULT, &kernel)) {
            taken++;
            assert_int_equal(
                (b->moves ? query_sweep : query_still)(a, b, COLLIDE_FIELDS_DEFAULT, &budget, &general),
                COLLIDE_OK);
            assert_same_answer(&kernel, &general);
            assert_true(pair_closed_form(a, b, 0, &kernel));
            assert_int_equal(kernel.relation, general.relation);
        }
        collide_shape_free(a);
        collide_shape_free(b);
    }
    assert_true(rounded > 1500 && taken > 0.9 * rounded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(straight_and_circular_outlines_stay_exact),
        cmocka_unit_test(a_grown_shape_keeps_its_pivot_and_motion),
        cmocka_unit_test(what_vanishes_meets_nothing),
        cmocka_unit_test(caps_joins_and_the_miter_limit),
        cmocka_unit_test(a_hook_at_a_butt_cap_adds_its_fan),
        cmocka_unit_test(a_stroke_is_mapped_after_it_is_made),
        cmocka_unit_test(an_intersection_is_a_shape),
        cmocka_unit_test(bad_arguments_are_refused_by_name),
        cmocka_unit_test(rounded_polygons_take_the_kernels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
