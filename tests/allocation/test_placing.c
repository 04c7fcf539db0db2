/* Placing a shape takes no memory. A query that must turn its arcs does, and gives it back. */
#include "support/testing.h"

#include "allocation/allocator.h"

static bool keep_on(void *context, const collide_hit *hit) {
    (void)context;
    (void)hit;
    return true;
}

static collide_status ask_everything(collide_shape *a, collide_shape *b, const collide_scene *scene) {
    collide_search search = {.query.fields = COLLIDE_FIELDS_ALL, .visit = keep_on};
    collide_hit first;
    bool hit;
    collide_status status = collide_test(a, b, &search.query, &first.result);
    collide_result_free(&first.result);
    if (status == COLLIDE_OK)
        status = collide_hits(a, b, NULL, &hit);
    if (status == COLLIDE_OK)
        status = collide_scene_find(scene, b, &search);
    if (status == COLLIDE_OK && (status = collide_scene_cast(scene, b, &search, &first)) == COLLIDE_OK)
        collide_result_free(&first.result);
    return status;
}

static void placed_arcs_survive_each_failed_allocation(void **state) {
    (void)state;
    const collide_placement placements[] = {
        {.position = {1, 1}, .angle = 50, .has_motion = true},
        {.position = {0, 6}, .angle = 50, .move = {1, -6}},
        {.position = {0, 20}, .angle = 50, .move = {20, 0}},
    };
    figure pill = figure_of(collide_spec_roundrect(0, 0, 6, 3, 1));
    collide_shape *built = figure_build(&pill), *a, *b;
    collide_storage storage[2];
    for (size_t i = 0; i < sizeof placements / sizeof *placements; i++) {
        allocator_fail_at(0, true);
        assert_int_equal(collide_shape_place(&storage[0], built, &(collide_placement){.angle = 10}, &a),
                         COLLIDE_OK);
        assert_int_equal(collide_shape_place(&storage[1], built, &placements[i], &b), COLLIDE_OK);
        assert_false(allocator_recover());

        collide_scene *scene;
        assert_int_equal(collide_scene_new(&(collide_scene_spec){.shapes = &a, .count = 1}, &scene),
                         COLLIDE_OK);
        long blocks = allocator_live_blocks();
        bool failed = true;
        for (size_t index = 0; failed; index++) {
            allocator_fail_at(index, index % 2);
            collide_status status = ask_everything(a, b, scene);
            failed = allocator_recover();
            assert_int_equal(status, failed ? COLLIDE_NO_MEMORY : COLLIDE_OK);
            assert_int_equal(allocator_live_blocks(), blocks);
        }
        collide_scene_free(scene);
    }
    collide_shape_free(built);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(placed_arcs_survive_each_failed_allocation)};
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
