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

/* The head of the cluster that holds the same intersection, or NULL. */
static const EdgeIntersection *cluster_with(const EdgeIntersections *all, const EdgeIntersection *own) {
    for (const EdgeIntersection *at = all->items; at < all->items + all->count; at++)
        if (at->edges.of[SIDE_A] == own->edges.of[SIDE_A] && at->edges.of[SIDE_B] == own->edges.of[SIDE_B] &&
            vec_equal(at->where.on[SIDE_A][0], own->where.on[SIDE_A][0]))
            return &all->items[at->cluster];
    return NULL;
}

/* Returns whether it spared any intersection. */
static bool check_gather_near(const PosedPair *pair, const EdgeIntersections *all,
                              const EdgeIntersection *seed) {
    EdgeIntersections near;
    LIST_INIT(&near);
    edge_intersections_gather_near(&near, pair,
                                   aabb_of(seed->where.on[SIDE_A][0], seed->where.on[SIDE_A][1]));
    edge_intersections_cluster(&near, pair);
    assert_non_null(cluster_with(&near, seed));
    for (const EdgeIntersection *at = all->items; at < all->items + all->count; at++) {
        const EdgeIntersection *head = &all->items[at->cluster], *found = cluster_with(&near, at);
        assert_int_equal(found != NULL, cluster_with(&near, head) != NULL);
        assert_true(!found || (found->degree == head->degree && found->loose == head->loose));
    }
    bool spares = near.count < all->count;
    LIST_FREE(&near);
    return spares;
}

static void a_box_gives_whole_clusters(void **state) {
    (void)state;
    rng random = rng_for_case(number_from_environment("SEED", 1), 22);
    int spared = 0;
    for (int trial = 0; trial < TRIALS / 4; trial++) {
        collide_shape *a = random_shape(&random, false), *b = random_shape(&random, false);
        Budget budget = budget_start();
        PairStorage storage;
        pair_storage_set(&storage, a, b, 0, &budget);
        EdgeIntersections all;
        LIST_INIT(&all);
        edge_intersections_gather(&all, &storage.pair, false);
        edge_intersections_cluster(&all, &storage.pair);
        for (size_t i = 0; i < all.count; i++)
            spared += check_gather_near(&storage.pair, &all, &all.items[i]);
        LIST_FREE(&all);
        collide_shape_free(a);
        collide_shape_free(b);
    }
    assert_true(spared > TRIALS / 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(degrees_add_up_along_every_edge),
                                       cmocka_unit_test(a_box_gives_whole_clusters)};
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
