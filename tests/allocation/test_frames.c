/* A frame of a game takes no memory, and a change of a scene that finds none changes nothing. */
#include "allocation/allocator.h"
#include "support/generate.h"
#include "support/testing.h"

enum {
    BODIES = 300,
    FRAMES = 300,
};

static bool count_hit(void *context, const collide_hit *hit) {
    *(size_t *)context += hit->a + hit->b + 1;
    return true;
}

static size_t checksum_of_pairs(const collide_scene *scene, collide_fields fields) {
    size_t sum = 0;
    assert_int_equal(
        collide_scene_pairs(scene,
                            &(collide_search){.query.fields = fields, .visit = count_hit, .context = &sum}),
        COLLIDE_OK);
    return sum;
}

static collide_shape *place_anywhere(rng *random, collide_storage *storage, const collide_shape *shape) {
    collide_placement at = {.position = random_vec(random, 20, GRAIN_REAL),
                            .angle = rng_real(random, 0, 360)};
    collide_shape *placed;
    assert_int_equal(collide_shape_place(storage, shape, &at, &placed), COLLIDE_OK);
    return placed;
}

static void bodies_come_go_and_collide_without_memory(void **state) {
    (void)state;
    static collide_storage storage[BODIES];
    const collide_vec corners[] = {{0, 0}, {2, 0}, {1, 1}};
    const figure kinds[] = {figure_of(collide_spec_circle(0, 0, 1)), figure_of(collide_spec_rect(0, 0, 2, 1)),
                            figure_of(collide_spec_polygon(corners, 3)),
                            figure_of(collide_spec_capsule(0, 0, 1, 0, 0.5))};
    collide_shape *built[4], *shapes[BODIES];
    rng random = rng_for_case(1, 0);
    for (size_t i = 0; i < BODIES; i++) {
        built[i % 4] = i < 4 ? figure_build(&kinds[i]) : built[i % 4];
        shapes[i] = place_anywhere(&random, &storage[i], built[i % 4]);
    }
    collide_scene *scene;
    assert_int_equal(collide_scene_new(&(collide_scene_spec){.shapes = shapes, .count = BODIES}, &scene),
                     COLLIDE_OK);
    assert_int_equal(collide_scene_move(scene, 0, shapes[0]), COLLIDE_OK);

    allocator_fail_at(0, true);
    for (size_t frame = 0; frame < FRAMES; frame++) {
        size_t id = frame % BODIES;
        assert_int_equal(collide_scene_remove(scene, id), COLLIDE_OK);
        assert_int_equal(collide_scene_add(scene, &(collide_member){.shape = shapes[id]}, &id), COLLIDE_OK);
        for (size_t i = frame % 5; i < BODIES; i += 5)
            assert_int_equal(collide_scene_move(scene, i, place_anywhere(&random, &storage[i], built[i % 4])),
                             COLLIDE_OK);
        assert_true(checksum_of_pairs(scene, COLLIDE_FIELD_NORMAL | COLLIDE_FIELD_MANIFOLD) > 0);
    }
    assert_false(allocator_recover());
    collide_scene_free(scene);
    for (size_t i = 0; i < 4; i++)
        collide_shape_free(built[i]);
}

static void a_growing_scene_survives_each_failed_allocation(void **state) {
    (void)state;
    static collide_storage storage[BODIES];
    static collide_shape *shapes[BODIES];
    const collide_bits bits = {2, UINT64_MAX};
    const figure kinds[] = {figure_of(collide_spec_circle(0, 0, 1)),
                            figure_of(collide_spec_line(0, 0, 1, 0))};
    collide_shape *built[] = {figure_build(&kinds[0]), figure_build(&kinds[1])};
    long blocks = allocator_live_blocks();
    rng random = rng_for_case(2, 0);
    collide_scene *scene, *fresh;
    assert_int_equal(collide_scene_new(&(collide_scene_spec){.team_columns = 1}, &scene), COLLIDE_OK);
    size_t failures = 0;
    for (size_t i = 0, id; i < BODIES; i++) {
        shapes[i] = place_anywhere(&random, &storage[i], built[i % 9 == 8]);
        collide_member member = {
            .shape = shapes[i], .bits = i > 100 ? &bits : NULL, .group = i == BODIES - 1};
        for (size_t index = 0;; index++) {
            allocator_fail_at(index, index % 2);
            collide_status status = collide_scene_add(scene, &member, &id);
            assert_int_equal(status, allocator_recover() ? COLLIDE_NO_MEMORY : COLLIDE_OK);
            if (status == COLLIDE_OK)
                break;
            failures++;
            assert_int_equal(collide_scene_new(&(collide_scene_spec){.shapes = shapes, .count = i}, &fresh),
                             COLLIDE_OK);
            assert_int_equal(checksum_of_pairs(scene, 0), checksum_of_pairs(fresh, 0));
            collide_scene_free(fresh);
        }
        assert_int_equal(id, i);
    }
    collide_scene_free(scene);
    assert_true(failures > 10);
    assert_int_equal(allocator_live_blocks(), blocks);
    collide_shape_free(built[0]);
    collide_shape_free(built[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bodies_come_go_and_collide_without_memory),
        cmocka_unit_test(a_growing_scene_survives_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
