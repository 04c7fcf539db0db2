/* A frame of a game takes no memory: a lift is moved in the scene, and a character steps. */
#include "support/testing.h"

#include "allocation/allocator.h"
#include "math/vec.h"
#include "support/course.h"

static collide_shape *build(collide_spec spec) {
    collide_shape *shape;
    spec.has_pivot = true;
    assert_int_equal(collide_shape_new(&spec, &shape, NULL), COLLIDE_OK);
    return shape;
}

static collide_shape *place(collide_storage *storage, const collide_shape *shape, Vec at, Vec move) {
    collide_shape *placed;
    assert_int_equal(
        collide_shape_place(storage, shape, &(collide_placement){.position = at, .move = move}, &placed),
        COLLIDE_OK);
    return placed;
}

/* The lift is one-way, and goes up and down through the first landing. Places are kept in floats. */
static void play(course *level, collide_scene *scene, const collide_shape *body, rng *random) {
    collide_shape *lift = build(collide_spec_rect(-0.5, -0.25, 1, 0.25));
    collide_storage storage[2];
    size_t id;
    collide_member member = {.shape = lift, .bits = &(collide_bits){COURSE_ONE_WAY, UINT64_MAX}};
    assert_int_equal(collide_scene_add(scene, &member, &id), COLLIDE_OK);
    collide_character rules = {.up = {0, 1}, .step = COURSE_STEP, .snap = 0.4, .one_way = COURSE_ONE_WAY};
    collide_search search = {
        .query = {.fields = COLLIDE_FIELD_TRAVEL | COLLIDE_FIELD_FLOOR, .character = &rules}};
    Vec at = vec_add(level->ends[0], vec(1, 1)), move = {0, 0};
    int carried = 0;
    for (int frame = 0; frame < 2000; frame++) {
        double height = 0.5 * sin(frame / 20.0), rise = 0.5 * sin((frame + 1) / 20.0) - height;
        allocator_fail_at(0, true);
        collide_shape *moved =
            place(&storage[0], lift, vec_add(level->ends[0], vec(1, height)), vec(0, rise));
        collide_status status = collide_scene_move(scene, id, moved);
        collide_hit step;
        if (status == COLLIDE_OK)
            status = collide_scene_cast(scene, place(&storage[1], body, at, move), &search, &step);
        if (allocator_recover() || status != COLLIDE_OK) {
            fail_msg("frame %d allocates, at %.9g,%.9g, moving by %g,%g", frame, at.x, at.y, move.x, move.y);
            return;
        }
        bool stands = step.result.fields & COLLIDE_FIELD_FLOOR;
        carried += stands && step.result.floor == id;
        at = vec_in_floats(vec_add(at, step.result.travel));
        move.y = !stands ? move.y - 0.02 : rng_one_in(random, 50) ? 0.25 : -0.02;
        move.x = frame < 100 ? 0 : frame % 400 < 250 ? 0.125 : -0.25;
    }
    assert_true(carried > 0);
    assert_int_equal(collide_scene_remove(scene, id), COLLIDE_OK);
    collide_shape_free(lift);
}

static void a_frame_allocates_nothing(void **state) {
    (void)state;
    static course level;
    static const Vec FIGURE[] = {{-0.25, 0}, {0.25, 0}, {0.3, 0.5}, {0, 1}, {-0.3, 0.5}};
    const collide_spec bodies[] = {collide_spec_rect(-0.25, 0, 0.5, 1), collide_spec_circle(0, 0.375, 0.375),
                                   collide_spec_capsule(0, 0.25, 0, 0.75, 0.25),
                                   collide_spec_polygon(FIGURE, 5)};
    for (uint64_t index = 0; index < number_from_environment("CASES", 8); index++) {
        rng random = rng_for_case(number_from_environment("SEED", 1), index);
        course_build(&level, &random, false, index / 4 % 2, (collide_affine){1, 0, 0, 1, 0, 0});
        collide_shape *body = build(bodies[index % 4]);
        play(&level, level.whole.scene, body, &random);
        play(&level, level.tiles.scene, body, &random);
        collide_shape_free(body);
        course_free(&level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_frame_allocates_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
