/* What a stored outline is indexed by: its convex hull and its BVH. SEED chooses the points. */
#include "support/testing.h"

#include "shape/outline_builder.h"
#include "support/rng.h"

#include <stdlib.h>

typedef enum cloud {
    SCATTERED,
    ON_A_GRID,
    ON_A_CIRCLE,
    ON_A_LINE,   /* but for rounding */
    IN_CLUSTERS, /* of a few roundings, at the corners of a square */
    CLOUDS
} cloud;

/* Points in a row differ by more than rounding, or the outline would weld them. */
static Vec cloud_point(rng *random, cloud kind, size_t index) {
    double along = rng_real(random, -1, 1);
    Vec whole = {rng_int(random, -2, 2), 0};
    whole.y = rng_int(random, -2, 2);
    switch (kind) {
    case SCATTERED:
        return vec(along, rng_real(random, -1, 1));
    case ON_A_GRID:
        return vec(whole.x, index % 2 ? fabs(whole.y) : -1 - fabs(whole.y));
    case ON_A_CIRCLE:
        return turn_of_degrees(180 * along);
    case ON_A_LINE:
        return vec(along, 1e-16 * whole.y);
    default:
        return vec_step(turn_of_degrees(45 + 90 * (double)(index % 4)), whole, 4e-16 * along);
    }
}

static Outline *outline_through(const Vec *points, size_t count) {
    OutlineBuilder builder;
    assert_true(outline_builder_open(&builder, count, 1, 0));
    outline_builder_move_to(&builder, points[0]);
    for (size_t i = 1; i < count; i++)
        outline_builder_span_to(&builder, points[i]);
    outline_builder_end_chain(&builder, (Chain){.kind = CHAIN_THIN});
    Outline *outline = outline_builder_finish(&builder);
    assert_non_null(outline);
    return outline;
}

static double random_angle(rng *random) {
    return rng_one_in(random, 2) ? rng_real(random, 0, 360) : 45 * rng_nudged(random, 0, 8);
}

static void the_hull_gives_the_box_of_all_points(void **state) {
    (void)state;
    for (uint64_t i = 0; i < 3000; i++) {
        rng random = rng_for_case(number_from_environment("SEED", 1), i);
        Vec points[300];
        size_t count = (size_t)rng_int(&random, CONVEX_HULL_MIN_POINTS, i % 4 ? 40 : 300);
        Pose lying = {turn_of_degrees(random_angle(&random)), {rng_int(&random, 0, 1), 0}};
        for (size_t p = 0; p < count; p++)
            points[p] = pose_apply(lying, cloud_point(&random, (cloud)(i % CLOUDS), p));
        Outline *outline = outline_through(points, count);
        assert_true(outline->hull.count >= 2);
        for (int turn = 0; turn < 8; turn++) {
            Pose pose = {turn_of_degrees(random_angle(&random)), {1, -2}};
            Aabb box = outline_bounds(outline, pose), expected = aabb_empty();
            for (size_t p = 0; p < count; p++)
                expected = aabb_with(expected, pose_apply(pose, points[p]));
            assert_vec_near(box.min, expected.min.x, expected.min.y, 4e-15);
            assert_vec_near(box.max, expected.max.x, expected.max.y, 4e-15);
        }
        free(outline);
    }
}

/* As where a ring is closed by the cosine of a whole turn. */
static void a_span_of_a_few_roundings_is_welded(void **state) {
    (void)state;
    Vec points[] = {{1, 0}, {0, 1}, {1e-16, 1 + 2e-16}, {-1, 0}, {1, 2e-16}, {1, -2e-16}};
    Outline *outline = outline_through(points, 6);
    assert_int_equal(outline_edge_count(outline), 3);
    assert_vec_near(outline->directions[1], -sqrt(0.5), -sqrt(0.5), 1e-15);
    assert_vec_near(outline->points[3], 1, -2e-16, 0);
    free(outline);
}

static int boxes_around(const Outline *outline, const BvhNode *node, Vec point) {
    Vec local = vec_unturn(vec_sub(point, node->obb.centre), node->obb.axis);
    if (fabs(local.x) > node->obb.half.x || fabs(local.y) > node->obb.half.y)
        return 0;
    if (node->count > 0)
        return 1;
    return 1 + boxes_around(outline, &outline->nodes[node->first], point) +
           boxes_around(outline, &outline->nodes[node->first + 1], point);
}

/* In ring order, each of a spiral's 1,000 turns would have a box around its middle. */
static void only_a_tangled_outline_leaves_ring_order(void **state) {
    (void)state;
    enum {
        COUNT = 4000
    };
    static Vec points[COUNT];
    for (int is_spiral = 0; is_spiral < 2; is_spiral++) {
        for (int i = 0; i < COUNT; i++)
            points[i] = is_spiral ? vec_scale(turn_of_degrees(90 * i), 1 + i) : vec(i, 1000 * (i % 2));
        Outline *outline = outline_through(points, COUNT);
        assert_int_equal(outline->is_in_ring_order, !is_spiral);
        assert_in_range(boxes_around(outline, outline->nodes, vec(10.5, 10.5)), 1, 100);
        free(outline);
    }
}

static void a_rough_angle_is_within_its_stated_error(void **state) {
    (void)state;
    for (int tenths = -1799; tenths <= 1799; tenths++)
        assert_near(vec_rough_angle(turn_of_degrees(0.1 * tenths)), 0.1 * tenths * PI / 180, 4e-8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hull_gives_the_box_of_all_points),
        cmocka_unit_test(a_span_of_a_few_roundings_is_welded),
        cmocka_unit_test(only_a_tangled_outline_leaves_ring_order),
        cmocka_unit_test(a_rough_angle_is_within_its_stated_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
