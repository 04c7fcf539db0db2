/* The index proposes few pairs in vain, on the layouts that defeat simple ones. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "math/hilbert_order.h"
#include "scene/block.h"
#include "scene/kd_order.h"
#include "scene/scene.h"
#include "support/generate.h"
#include "support/testing.h"

enum {
    SHAPES = 4000
};

typedef collide_spec layout(rng *random, double rank);

static collide_spec diagonal(rng *random, double rank) {
    double from = rng_real(random, 0, SHAPES), to = from + rng_real(random, 0.1, 1) * SHAPES;
    return collide_spec_segment(rank + from, from, rank + to, to);
}

static collide_spec spoke(rng *random, double rank) {
    double length = rng_real(random, 1, 4) * SHAPES;
    collide_spec spec = collide_spec_rect(rng_real(random, 1, 2) * SHAPES, 0, length, 1);
    spec.has_pivot = true;
    spec.angle = 360 * rank / SHAPES;
    return spec;
}

static collide_spec hatching(rng *random, double rank) {
    return rng_one_in(random, 2) ? collide_spec_line(rank, 0, rank + 1, 1)
                                 : collide_spec_circle(rank, 0, 0.1);
}

static collide_spec convoy(rng *random, double rank) {
    collide_spec spec = collide_spec_circle(rank, 0, rng_real(random, 0.1, 0.2));
    spec.move = (collide_vec){SHAPES, SHAPES};
    return spec;
}

static collide_spec far_apart(rng *random, double rank) {
    return collide_spec_rect(rank + (rng_one_in(random, 2) ? 1e10 : 0), 0, 0.5, 0.5);
}

static bool count_proposal(void *context, size_t a, size_t b) {
    (void)a, (void)b;
    ++*(size_t *)context;
    return true;
}

static bool refuse_hit(void *context, const collide_hit *hit) {
    (void)context;
    fail_msg("%zu and %zu do not meet", hit->a, hit->b);
    return false;
}

static void proposals_follow_the_shapes_not_the_pairs(void **state) {
    (void)state;
    static layout *const layouts[] = {diagonal, spoke, hatching, convoy, far_apart};
    static collide_shape *shapes[SHAPES];
    for (size_t i = 0; i < sizeof layouts / sizeof layouts[0]; i++) {
        rng random = rng_for_case(6, i);
        for (size_t at = 0; at < SHAPES; at++) {
            collide_spec spec = layouts[i](&random, (double)(at * 1237 % SHAPES));
            assert_int_equal(collide_shape_new(&spec, &shapes[at], NULL), COLLIDE_OK);
        }
        collide_scene *scene;
        assert_int_equal(collide_scene_new(&(collide_scene_spec){.shapes = shapes, .count = SHAPES}, &scene),
                         COLLIDE_OK);
        size_t proposals = 0;
        collide_search search = {.visit = refuse_hit, .accept = count_proposal, .context = &proposals};
        assert_int_equal(collide_scene_pairs(scene, &search), COLLIDE_OK);
        assert_in_range(proposals, 0, 32 * SHAPES);
        collide_scene_free(scene);
        for (size_t at = 0; at < SHAPES; at++)
            collide_shape_free(shapes[at]);
    }
}

static Block random_block(rng *random) {
    Block block;
    for (unsigned i = 0; i < FANOUT; i++) {
        Vec corner = random_vec(random, 4, GRAIN_WHOLE);
        Aabb box = aabb_of(random_vec(random, 4, GRAIN_WHOLE), corner);
        box.max.x = rng_one_in(random, 8) ? INFINITY : box.max.x;
        block_set(&block, i, rng_one_in(random, 8) ? (Aabb){{NAN, NAN}, {NAN, NAN}} : box);
    }
    return block;
}

static void the_vector_path_gives_the_portable_bits(void **state) {
    (void)state;
    for (uint64_t index = 0; index < 2000; index++) {
        rng random = rng_for_case(7, index);
        Block a = random_block(&random), b = random_block(&random);
        double margin = rng_int(&random, 0, 1);
        assert_int_equal(block_join_best()(&a, &b, margin), block_join_portable(&a, &b, margin));
    }
}

static void so_does_that_of_a_cast(void **state) {
    (void)state;
    for (uint64_t index = 0; index < 2000; index++) {
        rng random = rng_for_case(8, index);
        Block block = random_block(&random);
        Vec corner = random_vec(&random, 6, GRAIN_WHOLE);
        Aabb box = aabb_of(random_vec(&random, 6, GRAIN_WHOLE), corner);
        Vec velocity = random_vec(&random, 2, GRAIN_WHOLE);
        Course courses[2];
        block_courses(&box, &velocity, courses);
        double limit = rng_one_in(&random, 4) ? INFINITY : (double)rng_int(&random, 0, 2), times[2][FANOUT];
        unsigned met = block_cast_best()(&block, courses, limit, times[0]);
        assert_int_equal(met, block_cast_portable(&block, courses, limit, times[1]));
        for (unsigned j = 0; j < FANOUT; j++) {
            assert_true(times[0][j] == times[1][j]);
            assert_int_equal(times[0][j] == 0, block_meets(&block, box) >> j & 1);
        }
    }
}

static Vec scattered(rng *random, double rank) {
    (void)rank;
    return random_vec(random, 1000, GRAIN_REAL);
}

static Vec tiled(rng *random, double rank) {
    (void)random;
    return vec(fmod(rank, 100), floor(rank / 100));
}

static Vec on_floors(rng *random, double rank) {
    double y = 500 * fmod(rank, 7) + rng_real(random, 0, 0.1);
    return vec(rng_real(random, 0, 1000), y);
}

static Vec with_outlier(rng *random, double rank) {
    double y = rank == 5 ? 1e14 : rng_real(random, 0, 10);
    return vec(rng_real(random, 0, 1e4), y);
}

static Vec on_many_scales(rng *random, double rank) {
    return vec_scale(random_vec(random, 1, GRAIN_REAL), pow(100, fmod(rank, 7)));
}

/* How many nodes of shapes hold each shape's place, on average. */
static double pile_of_nodes(const Ranked *items, const Aabb *boxes) {
    size_t holding = 0;
    for (size_t first = 0; first < SHAPES; first += FANOUT) {
        Aabb cover = aabb_empty();
        for (size_t i = first; i < first + FANOUT; i++)
            cover = aabb_union(cover, boxes[items[i].tag / 2]);
        for (size_t i = 0; i < SHAPES; i++)
            holding += aabb_holds(cover, boxes[i]);
    }
    return (double)holding / SHAPES;
}

static void nodes_overlap_less_than_on_a_hilbert_curve(void **state) {
    (void)state;
    static Vec (*const layouts[])(rng *, double) = {scattered, tiled, on_floors, with_outlier,
                                                    on_many_scales};
    static Aabb boxes[SHAPES];
    static Ranked items[SHAPES], spare[SHAPES];
    for (size_t i = 0; i < sizeof layouts / sizeof layouts[0]; i++) {
        rng random = rng_for_case(9, i);
        Aabb centres = aabb_empty();
        for (uint32_t at = 0; at < SHAPES; at++) {
            Vec place = layouts[i](&random, at);
            boxes[at] = (Aabb){place, place};
            centres = aabb_with(centres, place);
            items[at] = (Ranked){0, 2 * at};
        }
        order_by_kd_tree(items, SHAPES, &(KdInput){boxes, NULL, centres, spare});
        bool is_there[SHAPES] = {false};
        for (size_t at = 0; at < SHAPES; at++)
            is_there[items[at].tag / 2] = true;
        assert_null(memchr(is_there, false, sizeof is_there));
        double pile = pile_of_nodes(items, boxes);
        order_by_hilbert(items, SHAPES, &(HilbertInput){boxes, centres, spare});
        assert_true(pile < pile_of_nodes(items, boxes));
    }
}

static bool count_hit(void *context, const collide_hit *hit) {
    return count_proposal(context, hit->a, hit->b);
}

/* Two distant grids of points, so that their density is far from the mean. Some points begin a level segment,
 * which passes as many others as it is long. */
static void assert_long_count(size_t segments, int length, size_t expected) {
    enum {
        COLUMNS = 100
    };
    static collide_shape *shapes[SHAPES];
    for (size_t i = 0; i < SHAPES; i++) {
        size_t row = i / COLUMNS;
        double x = (double)(i % COLUMNS), y = (double)row + (i < SHAPES / 2 ? 0 : 1000);
        collide_spec spec = collide_spec_segment(x, y, x + (x == 0 && row < segments ? length : 0), y);
        assert_int_equal(collide_shape_new(&spec, &shapes[i], NULL), COLLIDE_OK);
    }
    collide_scene *scene;
    assert_int_equal(collide_scene_new(&(collide_scene_spec){.shapes = shapes, .count = SHAPES}, &scene),
                     COLLIDE_OK);
    assert_int_equal(scene->trees[TREE_LONG].count, expected);
    assert_int_equal(scene->trees[TREE_COMPACT].count, SHAPES - expected);
    size_t hits = 0;
    assert_int_equal(collide_scene_pairs(scene, &(collide_search){.visit = count_hit, .context = &hits}),
                     COLLIDE_OK);
    assert_int_equal(hits, segments * (size_t)length);
    collide_scene_free(scene);
    for (size_t i = 0; i < SHAPES; i++)
        collide_shape_free(shapes[i]);
}

static void long_shapes_leave_the_compact_tree_unless_they_cost_little(void **state) {
    (void)state;
    assert_long_count(1, 90, 1);
    assert_long_count(1, 20, 0);
    assert_long_count(12, 25, 12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(proposals_follow_the_shapes_not_the_pairs),
        cmocka_unit_test(the_vector_path_gives_the_portable_bits),
        cmocka_unit_test(so_does_that_of_a_cast),
        cmocka_unit_test(nodes_overlap_less_than_on_a_hilbert_curve),
        cmocka_unit_test(long_shapes_leave_the_compact_tree_unless_they_cost_little),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
