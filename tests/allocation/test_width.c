/* Fails each allocation of growing, stroking and reach in turn. The call must say so, and leak nothing. */
#include <string.h>

#include "allocation/allocator.h"
#include "support/testing.h"

static collide_status ask_reach(collide_shape *const *ground, const collide_shape *body) {
    collide_reach *reach = NULL;
    collide_shape *cover = NULL;
    collide_points route = {0};
    bool hit = false;
    collide_status status =
        collide_reach_new(&(collide_reach_spec){.ground = ground, .count = 2, .body = body}, &reach, NULL);
    if (status == COLLIDE_OK)
        status = collide_reach_arrives(reach, (collide_vec){-40, 3}, &hit, &route);
    if (status == COLLIDE_OK) {
        assert_true(hit && route.count > 2);
        status = collide_reach_cover(reach, &cover, NULL);
    }
    collide_points_free(&route);
    collide_shape_free(cover);
    collide_reach_free(reach);
    return status;
}

/* A body in a cup, above a line. */
static collide_status run(const collide_path *cup) {
    collide_shape *shapes[5] = {0};
    collide_spec line = collide_spec_line(0, -5, 1, -5), box = collide_spec_rect(4, 4, 1, 1);
    collide_stroke stroke = {.width = 1, .map = &(collide_affine){1, 0, 0.1, 1, 0, 0}};
    collide_status status = collide_shape_new(&line, &shapes[0], NULL);
    if (status == COLLIDE_OK)
        status = collide_shape_new_stroke(NULL, cup, COLLIDE_FILL_NONE, &stroke, &shapes[2], NULL);
    if (status == COLLIDE_OK)
        status = collide_shape_new_grown(shapes[2], 0.25, &shapes[1], NULL);
    if (status == COLLIDE_OK)
        status = collide_shape_new(&box, &shapes[3], NULL);
    if (status == COLLIDE_OK)
        status = collide_shape_new_grown(shapes[3], 0.5, &shapes[4], NULL);
    if (status == COLLIDE_OK)
        status = ask_reach(shapes, shapes[4]);
    for (int i = 0; i < 5; i++)
        collide_shape_free(shapes[i]);
    return status;
}

static void width_and_reach(void **state) {
    (void)state;
    const char *data = "M0,9V0H9V9";
    collide_path cup;
    assert_int_equal(collide_path_parse(data, strlen(data), &cup, NULL), COLLIDE_OK);
    long live = allocator_live_blocks();
    size_t tries = 0;
    for (bool was_starved = true; was_starved; tries++) {
        allocator_fail_at(tries / 2, tries % 2);
        collide_status status = run(&cup);
        was_starved = allocator_recover();
        assert_int_equal(allocator_live_blocks(), live);
        assert_true(status == COLLIDE_OK || (was_starved && status == COLLIDE_NO_MEMORY));
    }
    assert_true(tries > 20);
    collide_path_free(&cup);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(width_and_reach)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
