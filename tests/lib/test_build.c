/* What building a shape refuses, and what it simplifies. */
#include <math.h>
#include <string.h>

#include "shape/shape.h"
#include "support/testing.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

static const collide_vec square[] = {{0, 0}, {8, 0}, {8, 8}, {0, 8}};

static void assert_refused(collide_spec spec, collide_status status, const char *key, const char *words) {
    collide_shape *shape = NULL;
    collide_error error;
    assert_int_equal(collide_shape_new(&spec, &shape, &error), status);
    assert_null(shape);
    assert_string_equal(error.key, key);
    if (!strstr(error.message, words))
        fail_msg("\"%s\" does not say \"%s\"", error.message, words);
    assert_int_equal(collide_shape_new(&spec, &shape, NULL), status);
}

static void assert_built(collide_spec spec, Form form, collide_rect bounds) {
    collide_storage storage;
    collide_shape *shape = NULL;
    assert_int_equal(collide_shape_init(&storage, &spec, &shape, NULL), COLLIDE_OK);
    assert_non_null(shape);
    assert_int_equal(shape->form, form);
    assert_vec_near(shape->bounds.min, bounds.x, bounds.y, 1e-14);
    assert_vec_near(aabb_size(shape->bounds), bounds.w, bounds.h, 1e-14);
    collide_shape_free(shape);
}

static collide_spec turned(collide_spec spec, double angle) {
    spec.angle = angle;
    return spec;
}

static collide_spec with_holes(const collide_ring *holes, size_t count) {
    collide_spec spec = collide_spec_polygon(square, COUNT(square));
    spec.holes = holes;
    spec.hole_count = count;
    return spec;
}

static void bad_numbers_are_named(void **state) {
    (void)state;
    assert_refused(collide_spec_circle(0, 0, -2), COLLIDE_INVALID, "r", "negative, found -2");
    assert_refused(collide_spec_ellipse(0, 0, 1, -1), COLLIDE_INVALID, "ry", "negative");
    assert_refused(collide_spec_point(0, NAN), COLLIDE_INVALID, "y", "NaN");
    assert_refused(collide_spec_rect(0, 0, 2e15, 1), COLLIDE_LIMIT, "w", "1e15");
    assert_refused(collide_spec_ray(1, 1, 0, 0), COLLIDE_INVALID, "dx", "direction");
    assert_refused(collide_spec_line(1, 1, 1, 1), COLLIDE_INVALID, "x2", "direction");
    assert_refused(collide_spec_polygon(square, 2), COLLIDE_INVALID, "points", "at least 3");
    assert_refused(collide_spec_bezier(square, 2), COLLIDE_INVALID, "points", "3 or 4");
    assert_refused(collide_spec_polyline(square, COLLIDE_MAX_VERTICES + 1), COLLIDE_LIMIT, "points",
                   "1,000,000");
    assert_refused((collide_spec){.kind = COLLIDE_POINT, .value_count = 2, .spin = -36001}, COLLIDE_LIMIT,
                   "spin", "36,000");
    assert_refused((collide_spec){.kind = COLLIDE_POINT, .value_count = 3}, COLLIDE_INVALID, "", "takes 2");
    assert_refused((collide_spec){.kind = (collide_kind)99}, COLLIDE_INVALID, "type", "99");
}

static void crossing_edges_are_named_as_given(void **state) {
    (void)state;
    const collide_vec bow_tie[] = {{0, 0}, {0, 0}, {4, 4}, {4, 0}, {0, 5}};
    assert_refused(turned(collide_spec_polygon(bow_tie, COUNT(bow_tie)), 30), COLLIDE_INVALID, "points",
                   "edge 2 (0,0 to 4,4) crosses edge 4 (4,0 to 0,5)");
    const collide_vec through_a_vertex[] = {{0, 0}, {2, 2}, {4, 4}, {4, 0}, {2, 2}, {0, 4}};
    assert_refused(collide_spec_polygon(through_a_vertex, 6), COLLIDE_INVALID, "points", "crosses");
    const collide_vec astride[] = {{6, 2}, {10, 3}, {6, 4}};
    assert_refused(with_holes(&(collide_ring){astride, 3}, 1), COLLIDE_INVALID, "holes",
                   "edge 2 (8,0 to 8,8) crosses edge");
}

static void a_hole_must_lie_in_the_solid(void **state) {
    (void)state;
    const collide_vec outside[] = {{9, 0}, {12, 0}, {9, 3}};
    assert_refused(with_holes(&(collide_ring){outside, 3}, 1), COLLIDE_INVALID, "holes", "hole 1");
    const collide_vec large[] = {{1, 1}, {7, 1}, {1, 7}}, small[] = {{2, 2}, {3, 2}, {2, 3}};
    assert_refused(with_holes((collide_ring[]){{large, 3}, {small, 3}}, 2), COLLIDE_INVALID, "holes",
                   "hole 2");
    const collide_vec around[] = {{0, 0}, {16, 0}, {16, 16}, {0, 16}};
    assert_refused(with_holes(&(collide_ring){around, 4}, 1), COLLIDE_INVALID, "points",
                   "overlaps itself or a hole");
    const collide_vec twice_round[] = {{0, 0}, {4, 0}, {0, 4}, {0, 0}, {4, 0}, {0, 4}};
    assert_refused(collide_spec_polygon(twice_round, 6), COLLIDE_INVALID, "points", "overlaps itself");
}

static void rings_may_touch(void **state) {
    (void)state;
    const collide_vec on_an_edge[] = {{4, 0}, {6, 3}, {2, 3}}, along_an_edge[] = {{2, 3}, {6, 3}, {4, 8}};
    collide_ring holes[] = {{on_an_edge, 3}, {along_an_edge, 3}};
    assert_built(with_holes(holes, 2), FORM_AREAL, (collide_rect){0, 0, 8, 8});
    const collide_vec keyhole[] = {{0, 0}, {8, 0}, {8, 8}, {0, 8}, {0, 0}, {2, 2}, {2, 5}, {5, 2}, {2, 2}};
    assert_built(collide_spec_polygon(keyhole, COUNT(keyhole)), FORM_AREAL, (collide_rect){0, 0, 8, 8});
}

static void shapes_take_their_simplest_form(void **state) {
    (void)state;
    assert_built(collide_spec_circle(1, 2, 0), FORM_POINT, (collide_rect){1, 2, 0, 0});
    assert_built(collide_spec_capsule(1, 2, 1, 2, 1), FORM_CIRCLE, (collide_rect){0, 1, 2, 2});
    assert_built(turned(collide_spec_ellipse(1, 2, 1, 1), 17), FORM_CIRCLE, (collide_rect){0, 1, 2, 2});
    assert_built(collide_spec_ellipse(1, 2, 0, 3), FORM_SEGMENT, (collide_rect){1, -1, 0, 6});
    assert_built(collide_spec_rect(4, 0, -4, 0), FORM_SEGMENT, (collide_rect){0, 0, 4, 0});
    assert_built(turned(collide_spec_rect(0, 0, 4, 2), -270), FORM_AABB, (collide_rect){1, -1, 2, 4});
    const collide_vec in_line[] = {{0, 0}, {0.3, 0.9}, {0.1, 0.3}}, overshooting[] = {{0, 0}, {4, 0}, {0, 0}};
    assert_built(collide_spec_polygon(in_line, 3), FORM_SEGMENT, (collide_rect){0, 0, 0.3, 0.9});
    assert_built(collide_spec_bezier(overshooting, 3), FORM_SEGMENT, (collide_rect){0, 0, 2, 0});
    const collide_vec out_and_back[] = {{0, 0}, {4, 0}, {4, 4}, {4, 0}};
    assert_built(collide_spec_polygon(out_and_back, 4), FORM_LINEAL, (collide_rect){0, 0, 4, 4});
    const collide_vec clockwise[] = {{0, 0}, {0, 2}, {0, 4}, {4, 0}, {0, 0}};
    assert_built(collide_spec_polygon(clockwise, 5), FORM_CONVEX, (collide_rect){0, 0, 4, 4});
}

static void a_curve_turns_about_the_centre_of_its_own_box(void **state) {
    (void)state;
    const collide_vec arch[] = {{0, 0}, {2, 4}, {4, 0}};
    assert_built(turned(collide_spec_bezier(arch, 3), 90), FORM_BEZIER, (collide_rect){1, -1, 2, 4});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_numbers_are_named),
        cmocka_unit_test(crossing_edges_are_named_as_given),
        cmocka_unit_test(a_hole_must_lie_in_the_solid),
        cmocka_unit_test(rings_may_touch),
        cmocka_unit_test(shapes_take_their_simplest_form),
        cmocka_unit_test(a_curve_turns_about_the_centre_of_its_own_box),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
