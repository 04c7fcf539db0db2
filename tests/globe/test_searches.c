/* A search on the globe finds what trying every pair finds, and tries few. SEED and CASES vary the run. */
#include <math.h>
#include <string.h>

#include "globe/places.h"
#include "support/testing.h"

enum {
    MOST = 90
};

static unsigned char visits[MOST][MOST];

static bool count_visit(void *context, const collide_hit *hit) {
    (void)context;
    assert_int_equal(hit->status, COLLIDE_OK);
    visits[hit->a][hit->b]++;
    return true;
}

static double gap_of(const collide_shape *a, const collide_shape *b) {
    collide_result result;
    assert_int_equal(
        collide_test(a, b, &(collide_query){.fields = COLLIDE_FIELD_DISTANCE, .lonlat = true}, &result),
        COLLIDE_OK);
    return result.hit ? 0 : result.distance;
}

static size_t check_pairs(const collide_scene *scene, collide_shape *const *shapes, size_t count,
                          double within) {
    collide_search search = {.query = {.lonlat = true, .has_within = true, .within = within},
                             .visit = count_visit};
    memset(visits, 0, sizeof visits);
    assert_int_equal(collide_scene_pairs(scene, &search), COLLIDE_OK);
    size_t hits = 0;
    for (size_t a = 0; a < count; a++)
        for (size_t b = a + 1; b < count; b++) {
            assert_int_equal(visits[a][b], gap_of(shapes[a], shapes[b]) <= within);
            hits += visits[a][b];
        }
    return hits;
}

static void check_lone(const collide_scene *scene, collide_shape *const *shapes, size_t count,
                       const collide_shape *lone, double within) {
    collide_search search = {.query = {.lonlat = true, .has_within = true, .within = within},
                             .visit = count_visit};
    memset(visits, 0, sizeof visits);
    assert_int_equal(collide_scene_find(scene, lone, &search), COLLIDE_OK);
    double least = INFINITY;
    for (size_t a = 0; a < count; a++) {
        double gap = gap_of(shapes[a], lone);
        assert_int_equal(visits[a][0], gap <= within);
        least = fmin(least, gap);
    }
    collide_hit nearest;
    assert_int_equal(collide_scene_nearest(scene, lone, &search, &nearest), COLLIDE_OK);
    assert_int_equal(nearest.a != COLLIDE_NO_SHAPE, least <= within);
    search.query.has_within = false;
    assert_int_equal(collide_scene_nearest(scene, lone, &search, &nearest), COLLIDE_OK);
    assert_near(gap_of(shapes[nearest.a], lone), least, 1e-4);
}

static void searches_equal_trying_every_pair(void **state) {
    (void)state;
    size_t hits = 0;
    for (uint64_t index = 0; index < number_from_environment("CASES", 24); index++) {
        rng random = rng_for_case(number_from_environment("SEED", 1), index);
        region around = random_region(&random);
        size_t count = (size_t)rng_int(&random, 1, index % 2 ? MOST : 30);
        collide_shape *shapes[MOST + 4];
        for (size_t i = 0; i < count + 4; i++) {
            place shape = random_place(&random, around);
            shape.corner_count = index % 2 ? 1 : shape.corner_count;
            shape.radius = index % 2 ? 0 : shape.radius;
            shapes[i] = shape_of_spec(place_spec(&shape));
        }
        collide_scene *scene;
        assert_int_equal(collide_scene_new(&(collide_scene_spec){.shapes = shapes, .count = count}, &scene),
                         COLLIDE_OK);
        double within = around.half.y * 1e5 * rng_real(&random, 0.02, 0.6);
        hits += check_pairs(scene, shapes, count, within);
        for (size_t i = count; i < count + 4; i++)
            check_lone(scene, shapes, count, shapes[i], within);
        collide_scene_free(scene);
        for (size_t i = 0; i < count + 4; i++)
            collide_shape_free(shapes[i]);
    }
    assert_true(hits > 0);
}

static bool count_proposal(void *context, size_t a, size_t b) {
    (void)a, (void)b;
    ++*(size_t *)context;
    return true;
}

static void few_shapes_are_tried_even_at_a_pole(void **state) {
    (void)state;
    enum {
        POINTS = 20000
    };
    static collide_shape *shapes[POINTS];
    rng random = rng_for_case(2, 0);
    for (size_t i = 0; i < POINTS; i++) {
        double latitude = asin(rng_real(&random, -1, 1)) * 180 / M_PI;
        shapes[i] = shape_of_spec(collide_spec_point(rng_real(&random, -180, 180), latitude));
    }
    collide_scene *scene;
    assert_int_equal(collide_scene_new(&(collide_scene_spec){.shapes = shapes, .count = POINTS}, &scene),
                     COLLIDE_OK);
    static const collide_vec spots[] = {{0, 90}, {180, 0}, {-180, -89}, {10, 50}};
    for (size_t i = 0; i < sizeof spots / sizeof *spots; i++) {
        collide_shape *spot = shape_of_spec(collide_spec_point(spots[i].x, spots[i].y));
        size_t proposals = 0;
        collide_hit nearest;
        collide_search search = {.query.lonlat = true, .accept = count_proposal, .context = &proposals};
        assert_int_equal(collide_scene_nearest(scene, spot, &search, &nearest), COLLIDE_OK);
        assert_in_range(proposals, 1, 20);
        collide_shape_free(spot);
    }
    collide_scene_free(scene);
    for (size_t i = 0; i < POINTS; i++)
        collide_shape_free(shapes[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(searches_equal_trying_every_pair),
        cmocka_unit_test(few_shapes_are_tried_even_at_a_pole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
