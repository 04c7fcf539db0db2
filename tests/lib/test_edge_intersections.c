/* The classifier rests on one invariant: along an outline, the degrees of its intersections add up to the
 * change in winding between its ends. It must hold exactly, above all where vertices lie on edges but for
 * rounding. */
#include "contact/edge_intersections.h"
#include "query/pair_storage.h"
#include "support/rng.h"
#include "support/testing.h"

enum {
    TRIALS = 60000
};

static Vec nudged_pair(rng *random, int low, int high) {
    double x = rng_nudged(random, low, high); /* drawn first with every compiler */
    return vec(x, rng_nudged(random, low, high));
}

static collide_shape *random_shape(rng *random, bool solid) {
    Vec points[4];
    for (int i = 0; i < 4; i++)
        points[i] = nudged_pair(random, -2, 2);
    Vec size = nudged_pair(random, 1, 3);
    collide_spec choices[] = {
        collide_spec_ellipse(points[0].x, points[0].y, size.x, size.y),
        collide_spec_capsule(points[0].x, points[0].y, points[1].x, points[1].y, size.x),
        collide_spec_rect(points[0].x, points[0].y, size.x, size.y),
        collide_spec_bezier(points, 3),
        collide_spec_bezier(points, 4),
        collide_spec_polyline(points, 4)};
    collide_spec spec = choices[rng_int(random, 0, solid ? 2 : 5)];
    spec.angle = rng_one_in(random, 4) ? 90 * rng_nudged(random, 0, 3) : 0;
    collide_shape *shape = NULL;
    assert_int_equal(collide_shape_new(&spec, &shape, NULL), COLLIDE_OK);
    return shape;
}

static void degrees_add_up_along_every_edge(void **state) {
    (void)state;
    rng random = rng_for_case(number_from_environment("SEED", 1), 21);
    int crossings = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        Side walker = trial % 2 ? SIDE_A : SIDE_B;
        collide_shape *a = random_shape(&random, walker == SIDE_B),
                      *b = random_shape(&random, walker == SIDE_A);
        Budget budget = budget_start();
        PairStorage storage;
        pair_storage_set(&storage, a, b, 0, &budget);
        EdgeIntersections intersections;
        LIST_INIT(&intersections);
        edge_intersections_gather(&intersections, &storage.pair, false);
        const PosedOutline *posed = &storage.pair.posed[walker], *solid = &storage.pair.posed[!walker];
        for (uint32_t place = 0; place < outline_edge_count(posed->outline); place++) {
            uint32_t edge = posed->outline->order[place];
            int64_t steps = 0;
            int change = posed_winding(solid, posed_point(posed, edge + 1), walker, &steps) -
                         posed_winding(solid, posed_point(posed, edge), walker, &steps),
                degree = 0;
            for (size_t i = 0; i < intersections.count; i++)
                degree +=
                    intersections.items[i].edges.of[walker] == edge ? intersections.items[i].where.degree : 0;
            if (change != (walker == SIDE_A ? degree : -degree))
                fail_msg("trial %d, edge %u: the winding changes by %d, the degree is %d", trial, edge,
                         change, degree);
            crossings += change != 0;
        }
        LIST_FREE(&intersections);
        collide_shape_free(a);
        collide_shape_free(b);
    }
    assert_true(crossings > TRIALS / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(degrees_add_up_along_every_edge)};
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
