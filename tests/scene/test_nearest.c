/* The nearest search and teams, against testing every pair, and with ceilings on the pairs that they visit.
 */
#include <math.h>
#include <stdlib.h>

#include "scene/crowd.h"
#include "support/testing.h"

enum {
    COLUMNS = 2,
    SIDE = 100,
    MANY = SIDE * SIDE,
};

static crowd *random_crowd(rng *random, uint64_t index, int most) {
    return crowd_new(random, (crowd_style)(index % CROWD_STYLES), index % 2 ? GRAIN_WHOLE : GRAIN_REAL,
                     (size_t)rng_int(random, 0, most), 1 + (int)(index % 3 == 0));
}

/* Few teams, and in every other crowd nearly all of one, so that whole nodes share a team. */
static collide_scene *scene_with_teams(rng *random, const crowd *all, uint32_t teams[][COLUMNS]) {
    int odds = rng_one_in(random, 2) ? 1 : 20;
    for (size_t i = 0; i < all->count; i++) {
        teams[i][0] = rng_one_in(random, odds) ? (uint32_t)rng_int(random, 0, 3) : 1;
        teams[i][1] = rng_one_in(random, 3) ? (uint32_t)rng_int(random, 1, 9) : 0;
    }
    collide_scene_spec spec = {.shapes = all->shapes,
                               .count = all->count,
                               .groups = all->groups,
                               .team_columns = COLUMNS,
                               .teams = teams[0]};
    collide_scene *scene = NULL;
    assert_int_equal(collide_scene_new(&spec, &scene), COLLIDE_OK);
    return scene;
}

static bool are_teammates(const uint32_t *a, const uint32_t *b) {
    return (a[0] && a[0] == b[0]) || (a[1] && a[1] == b[1]);
}

/* NaN if the pair has no answer, and infinite if the query rules it out. */
static double gap_of(const collide_shape *a, const collide_shape *b, collide_query query, double *band) {
    query.fields = COLLIDE_FIELD_DISTANCE | COLLIDE_FIELD_CLEARANCE;
    collide_result result;
    if (collide_test(a, b, &query, &result) != COLLIDE_OK)
        return NAN;
    *band = fmax(*band, COLLIDE_BAND * result.scale);
    if (query.has_within && !result.hit)
        return INFINITY;
    if (result.relation != COLLIDE_APART)
        return 0;
    return result.fields & COLLIDE_FIELD_CLEARANCE ? result.clearance : result.distance;
}

static bool check_nearest(const collide_scene *scene, const crowd *all, uint32_t teams[][COLUMNS],
                          const collide_shape *shape, const collide_search *search) {
    collide_hit nearest;
    collide_status status = collide_scene_nearest(scene, shape, search, &nearest);
    double band = 0, gap = INFINITY;
    if (nearest.a != COLLIDE_NO_SHAPE) {
        gap = gap_of(all->shapes[nearest.a], shape, search->query, &band);
        assert_int_equal(all->groups[nearest.a], search->group);
        assert_false(are_teammates(teams[nearest.a], search->teams));
    }
    assert_int_equal(status != COLLIDE_OK, isnan(gap) != 0);
    for (size_t i = 0; i < all->count && status == COLLIDE_OK; i++) {
        if (all->groups[i] != search->group || are_teammates(teams[i], search->teams))
            continue;
        double both = band, other = gap_of(all->shapes[i], shape, search->query, &both);
        assert_false(other < gap - 2 * both);
        assert_false(other == 0 && gap == 0 && i < nearest.a);
    }
    if (nearest.result.fields & COLLIDE_FIELD_DISTANCE)
        assert_near(nearest.result.distance, gap, band);
    return gap > 0 && isfinite(gap);
}

static void nearest_equals_testing_every_shape(void **state) {
    (void)state;
    static uint32_t teams[CROWD_LIMIT][COLUMNS];
    size_t apart = 0;
    for (uint64_t index = 0; index < number_from_environment("CASES", 40); index++) {
        rng random = rng_for_case(number_from_environment("SEED", 1), index);
        crowd *all = random_crowd(&random, index, index % CROWD_STYLES == CROWD_MOVING ? 20 : 150);
        crowd *probes = random_crowd(&random, index / 2, 12);
        collide_scene *scene = scene_with_teams(&random, all, teams);
        for (size_t i = 0; i < probes->count; i++) {
            figure far = figure_moved(probes->figures[i], random_vec(&random, i % 2 ? 60 : 0, GRAIN_WHOLE));
            collide_shape *shape = figure_build(&far);
            uint32_t own[COLUMNS] = {(uint32_t)rng_int(&random, 0, 3), (uint32_t)rng_int(&random, 0, 3)};
            collide_search search = {.group = probes->groups[i], .teams = own};
            search.query =
                (collide_query){.fields = COLLIDE_FIELDS_DEFAULT, .has_within = i % 3 == 0, .within = 20};
            apart += check_nearest(scene, all, teams, shape, &search);
            collide_shape_free(shape);
        }
        collide_scene_free(scene);
        crowd_free(all);
        crowd_free(probes);
    }
    assert_true(apart > 0);
}

static bool mark_pair(void *context, const collide_hit *hit) {
    unsigned char(*visits)[CROWD_LIMIT] = context;
    visits[hit->a][hit->b]++;
    return true;
}

static void teams_leave_out_teammates_and_nothing_else(void **state) {
    (void)state;
    static uint32_t teams[CROWD_LIMIT][COLUMNS];
    size_t hits = 0;
    for (uint64_t index = 0; index < number_from_environment("CASES", 20); index++) {
        rng random = rng_for_case(number_from_environment("SEED", 2), index);
        crowd *all = random_crowd(&random, index, index % CROWD_STYLES == CROWD_MOVING ? 40 : 200);
        collide_scene *scene = scene_with_teams(&random, all, teams);
        unsigned char(*visits)[CROWD_LIMIT][CROWD_LIMIT] = calloc(3, sizeof *visits);
        assert_non_null(visits);
        collide_scene_pairs(all->scene, &(collide_search){.visit = mark_pair, .context = visits[0]});
        collide_scene_pairs(scene,
                            &(collide_search){.visit = mark_pair, .context = visits[1], .hits_only = true});
        collide_scene_between(scene, scene, &(collide_search){.visit = mark_pair, .context = visits[2]});
        for (size_t i = 0; i < all->count; i++) {
            for (size_t j = i + 1; j < all->count; j++) {
                bool expected = visits[0][i][j] && !are_teammates(teams[i], teams[j]);
                assert_int_equal(visits[1][i][j], expected);
                assert_int_equal(visits[2][i][j], expected);
                hits += expected;
            }
        }
        free(visits);
        collide_scene_free(scene);
        crowd_free(all);
    }
    assert_true(hits > 0);
}

static bool count_pair(void *context, size_t a, size_t b) {
    (void)a, (void)b;
    ++*(size_t *)context;
    return true;
}

static collide_shape *shape_of(collide_spec spec) {
    collide_shape *shape = NULL;
    assert_int_equal(collide_shape_new(&spec, &shape, NULL), COLLIDE_OK);
    return shape;
}

/* Of `MANY` shapes, how many are measured for the point. Each lies one step further along a grid. */
static size_t shapes_measured(collide_spec first, collide_vec step, collide_vec point, size_t expected) {
    static collide_shape *shapes[MANY];
    for (size_t i = 0; i < MANY; i++) {
        size_t column = i % SIDE, row = i / SIDE;
        figure shape =
            figure_moved(figure_of(first), (collide_vec){step.x * (double)column, step.y * (double)row});
        shapes[i] = figure_build(&shape);
    }
    collide_scene *scene = NULL;
    assert_int_equal(collide_scene_new(&(collide_scene_spec){.shapes = shapes, .count = MANY}, &scene),
                     COLLIDE_OK);
    size_t measured = 0;
    collide_shape *probe = shape_of(collide_spec_point(point.x, point.y));
    collide_hit nearest;
    collide_search search = {.accept = count_pair, .context = &measured};
    assert_int_equal(collide_scene_nearest(scene, probe, &search, &nearest), COLLIDE_OK);
    assert_int_equal(nearest.a, expected);
    collide_shape_free(probe);
    collide_scene_free(scene);
    for (size_t i = 0; i < MANY; i++)
        collide_shape_free(shapes[i]);
    return measured;
}

static void nearest_measures_few_shapes(void **state) {
    (void)state;
    collide_spec disc = collide_spec_circle(0, 0, 1);
    assert_in_range(shapes_measured(disc, (collide_vec){10, 10}, (collide_vec){503, 202}, 2050), 1, 8);
    assert_in_range(shapes_measured(disc, (collide_vec){10, 10}, (collide_vec){-1e5, -1e5}, 0), 1, 8);
    assert_in_range(shapes_measured(disc, (collide_vec){10, 10}, (collide_vec){505, 205}, 2050), 4,
                    16); /* a tie */
    assert_in_range(shapes_measured(disc, (collide_vec){0, 0}, (collide_vec){0, 0}, 0), 1, 64);
    collide_spec straw = collide_spec_segment(0, 0, 1e5, 1e5);
    assert_in_range(shapes_measured(straw, (collide_vec){1, -SIDE}, (collide_vec){50000.1, 45000}, 5000), 1,
                    500);
}

static void nearest_prefers_a_hit_and_may_find_nothing(void **state) {
    (void)state;
    collide_shape *shapes[] = {shape_of(collide_spec_box(0, 0, 1, 1)),
                               shape_of(collide_spec_box(0, 0, 2, 2))};
    collide_shape *corner = shape_of(collide_spec_point(1, 1)), *far = shape_of(collide_spec_point(5, 6));
    collide_scene *scene = NULL;
    assert_int_equal(collide_scene_new(&(collide_scene_spec){.shapes = shapes, .count = 2}, &scene),
                     COLLIDE_OK);
    collide_hit nearest;
    assert_int_equal(collide_scene_nearest(scene, corner, NULL, &nearest), COLLIDE_OK);
    assert_int_equal(nearest.a, 0);
    collide_scene_nearest(scene, corner, &(collide_search){.query.strict = true}, &nearest);
    assert_int_equal(nearest.a, 1);
    collide_scene_nearest(scene, far, NULL, &nearest);
    assert_near(nearest.result.distance, 5, 1e-12);
    collide_search search = {.query = {.has_within = true, .within = 4.9}};
    assert_int_equal(collide_scene_nearest(scene, far, &search, &nearest), COLLIDE_OK);
    assert_int_equal(nearest.a, COLLIDE_NO_SHAPE);
    search.query.inside = true;
    assert_int_equal(collide_scene_nearest(scene, far, &search, &nearest), COLLIDE_INVALID);
    assert_int_equal(collide_scene_nearest(NULL, far, NULL, &nearest), COLLIDE_INVALID);
    collide_scene_free(scene);
    collide_shape_free(shapes[0]);
    collide_shape_free(shapes[1]);
    collide_shape_free(corner);
    collide_shape_free(far);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nearest_equals_testing_every_shape),
        cmocka_unit_test(teams_leave_out_teammates_and_nothing_else),
        cmocka_unit_test(nearest_measures_few_shapes),
        cmocka_unit_test(nearest_prefers_a_hit_and_may_find_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
