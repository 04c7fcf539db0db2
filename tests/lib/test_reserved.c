/* Every entry point refuses a nonzero reserved word and an unknown field bit. */
#include "support/testing.h"

#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum {
    RESERVED_WORDS = 4
};

typedef struct world {
    collide_shape *ball, *mover;
    collide_scene *scene;
} world;

static int build_world(void **state) {
    static world made;
    collide_spec ball = collide_spec_circle(0, 0, 1), mover = collide_spec_circle(3, 0, 1);
    mover.move.x = -5;
    *state = &made;
    return collide_shape_new(&ball, &made.ball, NULL) != COLLIDE_OK ||
           collide_shape_new(&mover, &made.mover, NULL) != COLLIDE_OK ||
           collide_scene_new(&(collide_scene_spec){.shapes = &made.ball, .count = 1}, &made.scene) !=
               COLLIDE_OK;
}

static int free_world(void **state) {
    world *made = *state;
    collide_scene_free(made->scene);
    collide_shape_free(made->ball);
    collide_shape_free(made->mover);
    return 0;
}

static bool go_on(void *context, const collide_hit *hit) {
    (void)context, (void)hit;
    return true;
}

static void assert_searches(const world *made, collide_search search, collide_status status) {
    search.visit = go_on;
    collide_hit first;
    assert_int_equal(collide_scene_pairs(made->scene, &search), status);
    assert_int_equal(collide_scene_between(made->scene, made->scene, &search), status);
    assert_int_equal(collide_scene_find(made->scene, made->ball, &search), status);
    assert_int_equal(collide_scene_cast(made->scene, made->mover, &search, &first), status);
    assert_int_equal(first.status, status);
}

/* By the quick path of two still discs, by a sweep, and within each search. */
static void assert_queries(const world *made, collide_query query, collide_status status) {
    const collide_shape *others[] = {made->ball, made->mover};
    for (size_t i = 0; i < 2; i++) {
        collide_result result;
        memset(&result, 0xff, sizeof result); /* what the library fills need not start clear */
        assert_int_equal(collide_test(made->ball, others[i], &query, &result), status);
        assert_int_equal(result.hit, status == COLLIDE_OK);
        assert_int_equal(result.fields, 0);
    }
    assert_searches(made, (collide_search){.query = query}, status);
}

static void a_description_of_a_shape(void **state) {
    (void)state;
    for (size_t i = 0; i < RESERVED_WORDS; i++) {
        collide_spec spec = collide_spec_point(0, 0);
        spec.reserved[i] = UINT64_C(1) << (21 * i);
        collide_shape *shape;
        collide_storage storage;
        collide_error error;
        assert_int_equal(collide_shape_new(&spec, &shape, &error), COLLIDE_INVALID);
        assert_null(shape);
        assert_non_null(strstr(error.message, "reserved"));
        assert_int_equal(collide_shape_init(&storage, &spec, &shape, NULL), COLLIDE_INVALID);
    }
}

static void a_description_of_a_scene(void **state) {
    world *made = *state;
    for (size_t i = 0; i < COUNT_OF(((collide_scene_spec){0}).reserved); i++) {
        collide_scene_spec spec = {.shapes = &made->ball, .count = i % 2};
        spec.reserved[i] = 1;
        collide_scene *scene;
        assert_int_equal(collide_scene_new(&spec, &scene), COLLIDE_INVALID);
        assert_null(scene);
    }
}

static void a_query_and_a_search(void **state) {
    assert_queries(*state, (collide_query){0}, COLLIDE_OK);
    for (size_t i = 0; i < COUNT_OF(((collide_query){0}).reserved); i++) {
        collide_query query = {0};
        query.reserved[i] = 1;
        assert_queries(*state, query, COLLIDE_INVALID);
    }
    for (size_t i = 0; i < COUNT_OF(((collide_query){0}).reserved_flags); i++) {
        collide_query query = {0};
        query.reserved_flags[i] = 1;
        assert_queries(*state, query, COLLIDE_INVALID);
    }
    for (size_t i = 0; i < COUNT_OF(((collide_search){0}).reserved); i++) {
        collide_search search = {0};
        search.reserved[i] = 1;
        assert_searches(*state, search, COLLIDE_INVALID);
    }
}

static void an_unknown_field_bit(void **state) {
    for (collide_fields bit = 1; bit != 0; bit <<= 1)
        if (!(bit & COLLIDE_FIELDS_ALL))
            assert_queries(*state, (collide_query){.fields = bit}, COLLIDE_INVALID);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_description_of_a_shape),
        cmocka_unit_test(a_description_of_a_scene),
        cmocka_unit_test(a_query_and_a_search),
        cmocka_unit_test(an_unknown_field_bit),
    };
    return cmocka_run_group_tests(tests, build_world, free_world) != 0;
}
