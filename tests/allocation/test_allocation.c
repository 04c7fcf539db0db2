/* Fails each allocation of the library in turn. The call must say COLLIDE_NO_MEMORY, or else give the very
 * answer that it gives with memory to spare, and it must leak nothing either way. */
#include "allocation/allocator.h"
#include "math/vec.h"
#include "support/flaw.h"
#include "support/testing.h"

enum {
    SCENE_SIZE = 120,
    GEAR_POINTS = 90,
    STAR_POINTS = 37,
    EARLY_ALLOCATIONS = 16,
};

typedef struct job job;

/* `digest` adds up the numbers of every answer. */
struct job {
    collide_status (*run)(job *work);
    collide_spec specs[SCENE_SIZE];
    const figure *figures; /* unless NULL, these stand in for the specs */
    size_t count;
    collide_query query;
    double digest;
    bool samples_late;
};

static double digest_of(const collide_result *r) {
    double sum = r->hit + 2.0 * (int)r->relation + 8.0 * r->fields;
    sum += has_fields(r, COLLIDE_FIELD_NORMAL) ? r->normal.x + 2 * r->normal.y : 0;
    sum += has_fields(r, COLLIDE_FIELD_POINT) ? r->point.x + 2 * r->point.y : 0;
    sum += has_fields(r, COLLIDE_FIELD_SLIDE) ? r->slide.x + 2 * r->slide.y : 0;
    sum += has_fields(r, COLLIDE_FIELD_RECT) ? r->rect.x + r->rect.y + 2 * (r->rect.w + r->rect.h) : 0;
    sum += has_fields(r, COLLIDE_FIELD_DEPTH) ? r->depth : 0;
    sum += has_fields(r, COLLIDE_FIELD_DISTANCE) ? r->distance : 0;
    sum += has_fields(r, COLLIDE_FIELD_T) ? r->t : 0;
    sum += has_fields(r, COLLIDE_FIELD_AREA) ? r->area : 0;
    sum += has_fields(r, COLLIDE_FIELD_CONTAINS) ? r->contains : 0;
    sum += has_fields(r, COLLIDE_FIELD_CONTACTS) ? (double)r->contacts.count : 0;
    sum += has_fields(r, COLLIDE_FIELD_COMMON) ? (double)r->common.count : 0;
    sum += has_fields(r, COLLIDE_FIELD_CLEARANCE) ? r->clearance : 0;
    sum += has_fields(r, COLLIDE_FIELD_TRAVEL) ? r->travel.x + 2 * r->travel.y : 0;
    sum += has_fields(r, COLLIDE_FIELD_NORMALS) ? (double)r->normals.count : 0;
    return sum + (has_fields(r, COLLIDE_FIELD_CROSSINGS) ? (double)r->crossings.count : 0);
}

static collide_status build_all(const job *work, collide_shape **shapes) {
    collide_status status = COLLIDE_OK;
    for (size_t i = 0; i < work->count && status == COLLIDE_OK; i++)
        status = work->figures ? figure_try_build(&work->figures[i], &shapes[i], NULL)
                               : collide_shape_new_repaired(&work->specs[i], &shapes[i], NULL, NULL);
    return status;
}

static void free_all(const job *work, collide_shape **shapes) {
    for (size_t i = 0; i < work->count; i++)
        collide_shape_free(shapes[i]);
}

static collide_status run_pair(job *work) {
    collide_shape *shapes[SCENE_SIZE] = {0};
    collide_result result;
    collide_status status = build_all(work, shapes);
    if (status == COLLIDE_OK)
        status = collide_test(shapes[0], shapes[1], &work->query, &result);
    if (status == COLLIDE_OK) {
        work->digest = digest_of(&result);
        collide_result_free(&result);
    }
    free_all(work, shapes);
    return status;
}

static bool add_hit(void *context, const collide_hit *hit) {
    job *work = context;
    work->digest += digest_of(&hit->result);
    return true;
}

/* The first shape is the lone one. */
static collide_status search_scene(job *work, const collide_scene *scene, const collide_shape *lone) {
    collide_search search = {.query = work->query, .visit = add_hit, .context = work};
    collide_hit first;
    collide_status status = collide_scene_pairs(scene, &search);
    if (status == COLLIDE_OK)
        status = collide_scene_between(scene, scene, &search);
    if (status == COLLIDE_OK)
        status = collide_scene_find(scene, lone, &search);
    if (status == COLLIDE_OK)
        status = collide_scene_nearest(scene, lone, &search, &first);
    if (status == COLLIDE_OK) {
        add_hit(work, &first);
        collide_result_free(&first.result);
        status = collide_scene_cast(scene, lone, &search, &first);
    }
    if (status == COLLIDE_OK) {
        add_hit(work, &first);
        collide_result_free(&first.result);
    }
    return status;
}

static collide_status run_scene(job *work) {
    collide_shape *shapes[SCENE_SIZE] = {0};
    uint32_t groups[SCENE_SIZE];
    for (uint32_t i = 0; i < SCENE_SIZE; i++)
        groups[i] = i % 5 == 4;
    collide_scene_spec spec = {
        .shapes = shapes + 1, .count = work->count - 1, .groups = groups, .team_columns = 1, .teams = groups};
    collide_scene *scene = NULL;
    collide_status status = build_all(work, shapes);
    if (status == COLLIDE_OK)
        status = collide_scene_new(&spec, &scene);
    if (status == COLLIDE_OK)
        status = search_scene(work, scene, shapes[0]);
    collide_scene_free(scene);
    free_all(work, shapes);
    return status;
}

static void fail_each_allocation(job *work) {
    if (work->run(work) == COLLIDE_NO_SIDE)
        work->query.fields &= COLLIDE_FIELD_TRAVEL - 1;
    work->digest = 0;
    assert_int_equal(work->run(work), COLLIDE_OK);
    double expected = work->digest;
    long live = allocator_live_blocks();
    /* A spin turns a stored outline anew at each time that it tries, so its later allocations are sampled. */
    for (size_t index = 0;; index += work->samples_late && index >= EARLY_ALLOCATIONS ? index : 1) {
        for (int lasting = 0; lasting < 2; lasting++) {
            work->digest = 0;
            allocator_fail_at(index, lasting);
            collide_status status = work->run(work);
            bool was_starved = allocator_recover();
            assert_int_equal(allocator_live_blocks(), live);
            if (status == COLLIDE_OK)
                assert_near(work->digest, expected, 1e-6);
            else
                assert_int_equal(status, was_starved ? COLLIDE_NO_MEMORY : COLLIDE_OK);
            if (!was_starved) {
                assert_true(index > 0); /* or the allocator is not in the way at all */
                return;
            }
        }
    }
}

static void random_pairs(void **state) {
    (void)state;
    for (uint64_t index = 0;
         index < 2 * (uint64_t)KIND_PAIRS * number_from_environment("CASES", MOTION_COUNT); index++) {
        if (!takes_part(index))
            continue;
        rng random = rng_for_case(number_from_environment("SEED", 1), index);
        pairing pair = random_pairing(&random, index, (motion)(index % MOTION_COUNT));
        job work = {.run = run_pair,
                    .figures = (figure[]){pair.a, pair.b},
                    .count = 2,
                    .samples_late = pair.a.spec.spin != 0 || pair.b.spec.spin != 0,
                    .query = {.fields = COLLIDE_FIELDS_ALL, .has_within = index % 3 == 0, .within = 1}};
        fail_each_allocation(&work);
    }
}

/* Enough edges to outgrow every buffer that starts on the stack. */
static void large_shapes(void **state) {
    (void)state;
    collide_vec gear[GEAR_POINTS];
    for (int i = 0; i < GEAR_POINTS; i++)
        gear[i] = vec_scale(turn_of_degrees(360.0 * i / GEAR_POINTS), i % 2 ? 9 : 10);
    collide_spec others[] = {collide_spec_polygon(gear, GEAR_POINTS),
                             collide_spec_polyline(gear, GEAR_POINTS), collide_spec_ellipse(0, 0, 9.4, 9.6)};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        for (int moves = MOTION_STILL; moves <= MOTION_SPIN; moves++) {
            job work = {run_pair, {others[0], others[i]}, NULL, 2, {.fields = COLLIDE_FIELDS_ALL}, 0, false};
            collide_spec *b = &work.specs[1];
            b->has_pivot = true;
            b->angle = 170;
            b->pivot = vec(moves == MOTION_STILL ? 0.3 : 12, 0);
            b->move = vec(moves == MOTION_STRAIGHT ? -20 : 0, 0);
            b->spin = moves == MOTION_SPIN ? 170 : 0;
            fail_each_allocation(&work);
        }
    }
}

/* The star's edges cross, one hole cuts its border and the other lies outside. */
static void repairs(void **state) {
    (void)state;
    static const collide_vec HOLES[] = {{8, 0}, {12, 1}, {12, 3}, {20, 0}, {22, 0}, {21, 2}};
    collide_vec star[STAR_POINTS];
    for (int i = 0; i < STAR_POINTS; i++)
        star[i] = vec_scale(turn_of_degrees(3 * 360.0 * i / STAR_POINTS), 10);
    job work = {run_pair,
                {collide_spec_polygon(star, STAR_POINTS), collide_spec_circle(10, 0, 2)},
                NULL,
                2,
                {.fields = COLLIDE_FIELDS_ALL},
                0,
                false};
    work.specs[0].holes = (collide_ring[]){{HOLES, 3}, {HOLES + 3, 3}};
    work.specs[0].hole_count = 2;
    fail_each_allocation(&work);
}

static void scenes(void **state) {
    (void)state;
    static const collide_vec HOOK[] = {{0, 3}, {9, 3}, {9, -4}, {10, -4}, {10, 5}, {0, 5}};
    job work = {.run = run_scene,
                .count = SCENE_SIZE,
                .query.fields = COLLIDE_FIELDS_DEFAULT | COLLIDE_FIELD_TRAVEL | COLLIDE_FIELD_NORMALS};
    work.specs[1] = collide_spec_polygon(HOOK, sizeof HOOK / sizeof *HOOK);
    work.specs[2] = collide_spec_circle(40, 220, 1);
    work.specs[2].move = vec(0, 20);
    for (int i = 3; i < SCENE_SIZE; i++) {
        if (i < 15)
            work.specs[i] = collide_spec_ray(0, 200 + i, 1, i);
        else if (i < 27)
            work.specs[i] = collide_spec_segment(-900, 300 + i, 900, 1300 - i);
        else
            work.specs[i] = collide_spec_rect(12 - i / 8.0, 2, 0.125, 1);
    }
    work.specs[0] = collide_spec_ray(0, 0, 1, 1);
    fail_each_allocation(&work);
    work.specs[0] = collide_spec_rect(0, 0, 1, 1);
    work.specs[0].move = vec(20, 5);
    fail_each_allocation(&work);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_pairs),
        cmocka_unit_test(large_shapes),
        cmocka_unit_test(repairs),
        cmocka_unit_test(scenes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
