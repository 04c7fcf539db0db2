/* Ceilings on the steps of the depth search, so that a lost pruning rule fails without a clock. Each is about
 * twice what the search takes, and less than it takes without one of the rules. */
#include "depth/terrain.h"
#include "support/testing.h"

#include <inttypes.h>
#include <stdlib.h>

static void assert_steps(way_out found, int64_t ceiling) {
    if (getenv("SHOW_STEPS"))
        print_message("%" PRId64 " steps of %" PRId64 "\n", found.steps, ceiling);
    assert_in_range(found.steps, 1, ceiling);
}

/* Frees B. */
static way_out way_out_of(const collide_shape *a, collide_shape *b) {
    way_out found = find_way_out(a, b, vec(1, 0), INFINITY, PRUNING_WHERE_IT_PAYS);
    collide_shape_free(b);
    return found;
}

static void an_island_on_its_shifted_copy(void **state) {
    (void)state;
    rng random = rng_for_case(1, 0), again = random;
    collide_shape *a = island(&random, 3000, vec(0, 0));
    assert_steps(way_out_of(a, island(&again, 3000, vec(10, 5))), 19000000);
    collide_shape_free(a);
}

static void round_shapes_in_a_rough_polygon(void **state) {
    (void)state;
    rng random = rng_for_case(1, 0);
    collide_shape *a = star_polygon(&random, (star){4000, {100, 100}, 5, {0, 0}});
    assert_steps(way_out_of(a, built(collide_spec_circle(1, 2, 30))), 1800000);
    assert_steps(way_out_of(a, built(collide_spec_ellipse(1, 2, 30, 12))), 2400000);
    collide_shape_free(a);
}

/* The circle only grazes the outline at most of the moves that are tried, and in the gear all ways out tie.
 */
static void a_circle_in_a_nearly_round_polygon(void **state) {
    (void)state;
    rng random = rng_for_case(1, 0);
    collide_shape *fine = star_polygon(&random, (star){20000, {100, 100}, 0.003, {0, 0}});
    collide_shape *gear = star_polygon(&random, (star){4000, {95, 100}, 0, {0, 0}});
    assert_steps(way_out_of(fine, built(collide_spec_circle(0, 0, 20))), 9000000);
    assert_steps(way_out_of(gear, built(collide_spec_circle(0, 0, 30))), 8500000);
    collide_shape_free(fine);
    collide_shape_free(gear);
}

static void a_circle_in_a_long_coastline(void **state) {
    (void)state;
    rng random = rng_for_case(1, 0);
    collide_shape *a = island(&random, 100000, vec(0, 0));
    assert_steps(way_out_of(a, built(collide_spec_circle(0, 0, 20))), 25000000);
    collide_shape_free(a);
}

/* No cave is large enough, so every one on the way to the rim has to be ruled out. */
static void bodies_sunk_in_a_tile_level(void **state) {
    (void)state;
    rng random = rng_for_case(1, 0);
    collide_shape *a = tile_level(&random, 120, 6);
    assert_steps(way_out_of(a, built(collide_spec_rect(0, 0, 6, 9))), 4000000);
    assert_steps(way_out_of(a, built(collide_spec_capsule(0, 0, 0, 6, 3))), 5400000);
    assert_steps(way_out_of(a, built(collide_spec_circle(0, 0, 5))), 3000000);
    collide_shape_free(a);
}

/* Only the normal cones tell which few of the pairs of edges can rest on each other. Discs are left
 * off, as they would hide much of the loss. */
static void smooth_outlines_keep_their_cones(void **state) {
    (void)state;
    rng random = rng_for_case(1, 0);
    star round = {4000, {100, 100}, 0, {0, 0}};
    Vec *points = star_points(&random, round);
    Vec hole[3] = {points[0], vec_scale(points[50], 0.9), vec_scale(points[3950], 0.9)};
    collide_spec spec = collide_spec_polygon(points, round.vertices);
    collide_shape *whole = built(spec);
    spec.holes = &(collide_ring){hole, 3};
    spec.hole_count = 1;
    collide_shape *holed = built(spec), *b = star_polygon(&random, round);
    assert_steps(find_way_out(whole, b, vec(1, 0), INFINITY, PRUNING_NONE), 2000000);
    assert_steps(find_way_out(holed, b, vec(1, 0), INFINITY, PRUNING_NONE), 4600000);
    assert_steps(find_way_out(whole, b, vec(0.6, 0.8), INFINITY, PRUNING_NONE), 2000000);
    collide_shape_free(whole);
    collide_shape_free(holed);
    collide_shape_free(b);
    free(points);
}

/* Spikes hold no disc of any size, and are left to the blocked regions. */
static void long_spikes_on_one_centre(void **state) {
    (void)state;
    rng random = rng_for_case(1, 0);
    star spiky = {100, {5, 100}, 1, {0, 0}};
    collide_shape *a = star_polygon(&random, spiky);
    assert_steps(way_out_of(a, star_polygon(&random, spiky)), 1600000);
    collide_shape_free(a);
}

/* Thin lines hold no disc, and a parallelogram of two edges is tiny. */
static void line_art_on_itself(void **state) {
    (void)state;
    rng random = rng_for_case(1, 0);
    collide_shape *a = scribbles(&random, 40, 40, 0);
    assert_steps(find_way_out(a, a, vec(1, 0), INFINITY, PRUNING_WHERE_IT_PAYS), 7000000);
    collide_shape_free(a);
}

/* Discs in its solid middle keep dropping candidates, but only the grid ends the search soon. */
static void an_emblem_on_itself(void **state) {
    (void)state;
    rng random = rng_for_case(1, 0);
    collide_shape *parts[2] = {scribbles(&random, 40, 12, 0.1), built(collide_spec_circle(0, 0, 3))}, *a;
    assert_int_equal(collide_shape_new_union(NULL, parts, 2, &a, NULL), COLLIDE_OK);
    collide_shape_free(parts[0]);
    collide_shape_free(parts[1]);
    assert_steps(find_way_out(a, a, vec(1, 0), INFINITY, PRUNING_WHERE_IT_PAYS), 40000000);
    collide_shape_free(a);
}

static void a_limit_ends_the_search(void **state) {
    (void)state;
    rng random = rng_for_case(1, 0);
    collide_shape *a = island(&random, 3000, vec(0, 0)), *b = island(&random, 3000, vec(10, 5));
    way_out found = find_way_out(a, b, vec(1, 0), 0.5, PRUNING_WHERE_IT_PAYS);
    assert_true(found.move.length == INFINITY);
    assert_steps(found, 7500);
    collide_shape_free(a);
    collide_shape_free(b);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_island_on_its_shifted_copy),
        cmocka_unit_test(round_shapes_in_a_rough_polygon),
        cmocka_unit_test(a_circle_in_a_nearly_round_polygon),
        cmocka_unit_test(a_circle_in_a_long_coastline),
        cmocka_unit_test(bodies_sunk_in_a_tile_level),
        cmocka_unit_test(smooth_outlines_keep_their_cones),
        cmocka_unit_test(long_spikes_on_one_centre),
        cmocka_unit_test(line_art_on_itself),
        cmocka_unit_test(an_emblem_on_itself),
        cmocka_unit_test(a_limit_ends_the_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
