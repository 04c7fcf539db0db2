/* A search of a scene finds exactly what testing every pair finds. SEED and CASES vary the run. */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "scene/crowd.h"
#include "support/testing.h"

typedef struct visits {
    unsigned char counts[CROWD_LIMIT][CROWD_LIMIT];
    size_t total, limit;
} visits;

static visits seen;

static bool count_visit(void *context, const collide_hit *hit) {
    visits *log = context;
    log->counts[hit->a][hit->b]++;
    return ++log->total != log->limit;
}

static collide_search counting_search(void) {
    memset(&seen, 0, sizeof seen);
    return (collide_search){.visit = count_visit, .context = &seen};
}

static collide_search random_search(rng *random) {
    collide_search search = counting_search();
    search.query.strict = rng_one_in(random, 4);
    search.query.has_within = !search.query.strict && rng_one_in(random, 4);
    search.query.within = rng_int(random, 0, 3);
    search.shares = (size_t)rng_int(random, 1, 5);
    return search;
}

static bool expect_visits(const collide_search *search, const crowd *a, size_t i, const crowd *b, size_t j,
                          unsigned actual) {
    collide_result result;
    bool expected =
        a->groups[i] == b->groups[j] &&
        (collide_test(a->shapes[i], b->shapes[j], &search->query, &result) != COLLIDE_OK || result.hit);
    if (actual != expected) {
        figure_print_command(stderr, &a->figures[i], &b->figures[j]);
        fail_msg("visited %u times, not %d", actual, expected);
    }
    return expected;
}

static crowd *random_crowd(rng *random, uint64_t index, int groups) {
    crowd_style style = (crowd_style)(index % CROWD_STYLES);
    int most = style == CROWD_MOVING ? 90 : style == CROWD_STILL || style == CROWD_STRAWS ? 200 : CROWD_LIMIT;
    size_t count = (size_t)rng_int(random, 0, rng_one_in(random, 4) ? 10 : most);
    return crowd_new(random, style, index % 2 ? GRAIN_WHOLE : GRAIN_REAL, count, groups);
}

static int random_groups(rng *random) {
    return rng_one_in(random, 2) ? 1 : rng_int(random, 2, 12);
}

static void pairs_equal_testing_every_pair(void **state) {
    (void)state;
    size_t hits = 0;
    for (uint64_t index = 0; index < number_from_environment("CASES", 40); index++) {
        rng random = rng_for_case(number_from_environment("SEED", 1), index);
        crowd *all = random_crowd(&random, index, random_groups(&random));
        collide_search search = random_search(&random);
        for (; search.share < search.shares; search.share++)
            collide_scene_pairs(all->scene, &search);
        size_t expected = 0;
        for (size_t i = 0; i < all->count; i++)
            for (size_t j = i + 1; j < all->count; j++)
                expected += expect_visits(&search, all, i, all, j, seen.counts[i][j]);
        assert_int_equal(seen.total, expected);
        hits += expected;
        crowd_free(all);
    }
    assert_true(hits > 0);
}

static void two_sets_and_lone_shapes_equal_testing_every_pair(void **state) {
    (void)state;
    size_t hits = 0;
    for (uint64_t index = 0; index < number_from_environment("CASES", 30); index++) {
        rng random = rng_for_case(number_from_environment("SEED", 2), index);
        int groups = random_groups(&random);
        crowd *a = random_crowd(&random, index, groups),
              *b = random_crowd(&random, index + index / 15, groups);
        collide_search search = random_search(&random);
        for (; search.share < search.shares; search.share++)
            collide_scene_between(a->scene, b->scene, &search);
        for (size_t i = 0; i < a->count; i++)
            for (size_t j = 0; j < b->count; j++)
                hits += expect_visits(&search, a, i, b, j, seen.counts[i][j]);
        for (size_t j = 0; j < b->count && j < 10; j++) {
            search = random_search(&random);
            search.group = b->groups[j];
            for (; search.share < search.shares; search.share++)
                collide_scene_find(a->scene, b->shapes[j], &search);
            for (size_t i = 0; i < a->count; i++)
                expect_visits(&search, a, i, b, j, seen.counts[i][0]);
        }
        crowd_free(a);
        crowd_free(b);
    }
    assert_true(hits > 0);
}

static crowd *tiles(void) {
    rng random = rng_for_case(3, 0);
    return crowd_new(&random, CROWD_TILES, GRAIN_WHOLE, CROWD_LIMIT, 1);
}

static bool accept_even(void *context, size_t a, size_t b) {
    (void)context;
    return (a + b) % 2 == 0;
}

static void a_visitor_ends_the_search_and_a_filter_skips_pairs(void **state) {
    (void)state;
    crowd *all = tiles();
    collide_search search = counting_search();
    search.accept = accept_even;
    search.query.fields = COLLIDE_FIELDS_ALL;
    seen.limit = 100;
    assert_int_equal(collide_scene_pairs(all->scene, &search), COLLIDE_OK);
    assert_int_equal(seen.total, 100);
    for (size_t i = 0; i < all->count; i++)
        for (size_t j = i + 1; j < all->count; j += 2)
            assert_int_equal(seen.counts[i][j], 0);
    crowd_free(all);
}

typedef struct worker {
    const collide_scene *scene;
    size_t share;
    visits log;
} worker;

static void *search_share(void *context) {
    worker *own = context;
    collide_search search = {.visit = count_visit, .context = &own->log, .share = own->share, .shares = 4};
    collide_scene_pairs(own->scene, &search);
    return NULL;
}

static void threads_share_one_scene(void **state) {
    (void)state;
    static worker workers[4];
    pthread_t threads[4];
    crowd *all = tiles();
    for (size_t i = 0; i < 4; i++) {
        workers[i].scene = all->scene;
        workers[i].share = i;
        assert_int_equal(pthread_create(&threads[i], NULL, search_share, &workers[i]), 0);
    }
    collide_search search = counting_search();
    collide_scene_pairs(all->scene, &search);
    size_t total = 0;
    for (size_t i = 0; i < 4; i++) {
        pthread_join(threads[i], NULL);
        assert_true(workers[i].log.total > 0);
        total += workers[i].log.total;
    }
    assert_int_equal(total, seen.total);
    crowd_free(all);
}

static void bad_arguments_are_refused(void **state) {
    (void)state;
    collide_scene *scene;
    collide_shape *missing[] = {NULL};
    assert_int_equal(collide_scene_new(NULL, &scene), COLLIDE_INVALID);
    assert_int_equal(collide_scene_new(&(collide_scene_spec){.shapes = missing, .count = 1}, &scene),
                     COLLIDE_INVALID);
    assert_int_equal(
        collide_scene_new(&(collide_scene_spec){.shapes = missing, .count = COLLIDE_MAX_SHAPES + 1U}, &scene),
        COLLIDE_LIMIT);
    assert_null(scene);

    crowd *all = tiles();
    collide_search search = counting_search();
    assert_int_equal(collide_scene_pairs(all->scene, &(collide_search){0}), COLLIDE_INVALID);
    assert_int_equal(collide_scene_find(all->scene, NULL, &search), COLLIDE_INVALID);
    search.share = search.shares = 2;
    assert_int_equal(collide_scene_pairs(all->scene, &search), COLLIDE_INVALID);
    search = counting_search();
    search.query = (collide_query){.has_within = true, .within = -1};
    assert_int_equal(collide_scene_pairs(all->scene, &search), COLLIDE_INVALID);
    assert_int_equal(seen.total, 0);
    crowd_free(all);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_equal_testing_every_pair),
        cmocka_unit_test(two_sets_and_lone_shapes_equal_testing_every_pair),
        cmocka_unit_test(a_visitor_ends_the_search_and_a_filter_skips_pairs),
        cmocka_unit_test(threads_share_one_scene),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
