/* Cases at the margins, each of which needs one rule that ordinary pairs never reach. */
#include "support/testing.h"

#include "contact/penetration.h"
#include "query/pair_storage.h"

/* The floor is concave, so that no kernel answers. Its scale is 10. */
static figure floor_with_a_wall(void) {
    const Vec points[] = {{-10, -1}, {10, -1}, {10, 5}, {9, 5}, {9, 0}, {-10, 0}};
    return figure_of(collide_spec_polygon(points, 6));
}

static const double FLOOR_BAND = 10 * COLLIDE_BAND;

/* Each move sinks by less than the band, and so is only a touch. */
static void sinkings_within_the_band_do_not_add_up(void **state) {
    (void)state;
    figure ground = floor_with_a_wall();
    Vec corner = {-5, 0};
    for (int frame = 0; frame < 20; frame++) {
        figure box = figure_of(collide_spec_rect(corner.x, corner.y, 1, 1));
        box.spec.move = vec(0.25, -0.4 * FLOOR_BAND);
        collide_result result = answer_of_pair(&ground, &box, COLLIDE_FIELD_SLIDE);
        assert_int_equal(result.fields, COLLIDE_FIELD_SLIDE);
        corner = vec_add(corner, result.slide);
        assert_vec_near(corner, -4.75 + 0.25 * frame, 0, TIE_SHARE * FLOOR_BAND);
    }
}

/* The gap is one band. The sweep finds a touch, which intersecting the edges rounds away. */
static void a_touch_at_the_limit_of_the_band_has_a_normal(void **state) {
    (void)state;
    figure oval = figure_of(collide_spec_ellipse(-2.7564718194696685, 2.2956508035787406, 3.2065417687369235,
                                                 0.20693543215360194));
    oval.spec.angle = -165.84283453672515;
    figure point = figure_of(collide_spec_point(0.29717483940633271, 3.0222160658846486));
    point.spec.move = vec(-0.1473841829258653, -0.15642149109732495);
    collide_result result =
        answer_of_pair(&oval, &point, COLLIDE_FIELD_T | COLLIDE_FIELD_POINT | COLLIDE_FIELD_NORMAL);
    assert_int_equal(result.relation, COLLIDE_TOUCH);
    assert_near(result.t, 0, 1e-9);
    assert_vec_near(result.point, 0.29717483940633271, 3.0222160658846486, 1e-9);
    assert_true(result.normal.x > 0 && result.normal.y < 0);
}

static void a_spin_into_what_it_touches_overlaps_at_once(void **state) {
    (void)state;
    figure ground = floor_with_a_wall(), box = figure_of(collide_spec_rect(0, 0.5 * FLOOR_BAND, 1, 1));
    box.spec.spin = 90;
    collide_result result = answer_of_pair(&ground, &box, COLLIDE_FIELD_START | COLLIDE_FIELD_T);
    assert_int_equal(result.start, COLLIDE_TOUCH);
    assert_int_equal(result.relation, COLLIDE_OVERLAP);
    assert_near(result.t, 0, 0);
}

enum {
    CORNERS = 64
};

static Shape *build(collide_spec spec) {
    Shape *shape;
    assert_int_equal(collide_shape_new(&spec, &shape, NULL), COLLIDE_OK);
    return shape;
}

/* Of radius 1, with a corner at each quarter turn. */
static Shape *regular_polygon(Vec centre) {
    Vec points[CORNERS];
    for (int i = 0; i < CORNERS; i++)
        points[i] = vec_add(centre, turn_of_degrees(360.0 * i / CORNERS));
    return build(collide_spec_polygon(points, CORNERS));
}

/* The normal cones in a BVH are those of the outline as it was built. */
static void a_turned_pose_is_not_pruned_by_its_cones(void **state) {
    (void)state;
    Shape *a = regular_polygon(vec(0, 0)), *b = regular_polygon(vec(3, 0));
    Budget budget = budget_start();
    PairStorage storage;
    pair_storage_set(&storage, a, b, 0, &budget);
    storage.pair.posed[SIDE_B].pose = pose_about(vec(3, 0), turn_of_degrees(90));
    assert_near(separation(&storage.pair).length, 1, 1e-12);
    collide_shape_free(a);
    collide_shape_free(b);
}

/* A diamond hole touches the bottom of a square, and a wire slips through that point. No edge there runs
 * along the wire. The edges are short, so that the cones of the BVH's nodes are narrow. */
static void a_way_out_through_a_pinch_is_not_pruned(void **state) {
    (void)state;
    const Vec tips[] = {{0, 0}, {16, 16}, {0, 32}, {-16, 16}};
    Vec square[CORNERS + 2] = {[CORNERS] = {31.25, 60}, {-31.75, 60}}, diamond[CORNERS], wire[CORNERS];
    for (int i = 0; i < CORNERS; i++) {
        int side = i / 16;
        diamond[i] = vec_step(tips[side], vec_sub(tips[(side + 1) % 4], tips[side]), i % 16 / 16.0);
        square[i] = vec(i - 31.75, 0);
        wire[i] = vec(i > 0 ? 0.5 : 1, i - 45.5); /* bent, or it would be built as one segment */
    }
    collide_spec plate = collide_spec_polygon(square, CORNERS + 2);
    plate.holes = &(collide_ring){diamond, CORNERS};
    plate.hole_count = 1;
    Shape *a = build(plate), *b = build(collide_spec_polyline(wire, CORNERS));
    collide_result result;
    assert_int_equal(collide_test(a, b, NULL, &result), COLLIDE_OK);
    assert_near(result.depth, 0.5, 1e-12);
    assert_vec_near(result.normal, -1, 0, 1e-12);
    collide_shape_free(a);
    collide_shape_free(b);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sinkings_within_the_band_do_not_add_up),
        cmocka_unit_test(a_touch_at_the_limit_of_the_band_has_a_normal),
        cmocka_unit_test(a_spin_into_what_it_touches_overlaps_at_once),
        cmocka_unit_test(a_turned_pose_is_not_pruned_by_its_cones),
        cmocka_unit_test(a_way_out_through_a_pinch_is_not_pruned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
