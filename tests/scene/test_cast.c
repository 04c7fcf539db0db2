/* A cast gives the earliest of the single answers, and treats abutting tiles as one surface. */
#include <math.h>

#include "query/slide.h"
#include "scene/crowd.h"
#include "support/testing.h"

typedef struct level {
    collide_shape *shapes[64];
    size_t count;
    collide_scene *scene;
} level;

static void level_add(level *map, collide_spec spec) {
    assert_int_equal(collide_shape_new(&spec, &map->shapes[map->count++], NULL), COLLIDE_OK);
}

static void level_finish(level *map) {
    assert_int_equal(
        collide_scene_new(&(collide_scene_spec){.shapes = map->shapes, .count = map->count}, &map->scene),
        COLLIDE_OK);
}

static void level_free(level *map) {
    collide_scene_free(map->scene);
    for (size_t i = 0; i < map->count; i++)
        collide_shape_free(map->shapes[i]);
}

/* Tiles of `size` from x = 0 on, listed from the right, with their tops at y = 0. The last shape is a wall
 * that starts 40 tiles along. */
static level tiled_floor(double size) {
    level map = {0};
    for (int i = 39; i >= 0; i--)
        level_add(&map, collide_spec_rect(i * size, 0, size, size));
    level_add(&map, collide_spec_rect(40 * size, -10 * size, size, 11 * size));
    level_finish(&map);
    return map;
}

static collide_spec moving(collide_spec spec, double dx, double dy) {
    spec.move = (collide_vec){dx, dy};
    return spec;
}

static collide_hit cast_spec(const collide_scene *scene, collide_spec spec, const collide_search *search) {
    collide_shape *mover;
    collide_hit first;
    assert_int_equal(collide_shape_new(&spec, &mover, NULL), COLLIDE_OK);
    collide_status status = collide_scene_cast(scene, mover, search, &first);
    assert_int_equal(status, first.status);
    collide_shape_free(mover);
    return first;
}

/* When the shape alone stops the mover: a time, or a distance along a ray. Infinite if it does not. */
static double single_stop(const collide_shape *shape, const figure *mover, const collide_shape *built) {
    collide_result result;
    collide_query query = {.fields = COLLIDE_FIELD_START | COLLIDE_FIELD_T | COLLIDE_FIELD_RECT};
    assert_int_equal(collide_test(shape, built, &query, &result), COLLIDE_OK);
    if (result.fields & COLLIDE_FIELD_START)
        return result.relation == COLLIDE_OVERLAP ? result.t : INFINITY;
    if (!result.hit)
        return INFINITY;
    assert_true(result.fields & COLLIDE_FIELD_RECT);
    collide_rect common = result.rect;
    const double *origin = mover->spec.values;
    return hypot(fmax(0, fmax(common.x - origin[0], origin[0] - common.x - common.w)),
                 fmax(0, fmax(common.y - origin[1], origin[1] - common.y - common.h)));
}

static bool check_cast(const crowd *all, const figure *mover, uint32_t group, bool strict) {
    collide_shape *built = figure_build(mover);
    double earliest = INFINITY;
    for (size_t i = 0; i < all->count; i++)
        if (all->groups[i] == group)
            earliest = fmin(earliest, single_stop(all->shapes[i], mover, built));
    collide_search search = {.query = {.fields = COLLIDE_FIELDS_DEFAULT, .strict = strict}, .group = group};
    collide_hit first;
    assert_int_equal(collide_scene_cast(all->scene, built, &search, &first), COLLIDE_OK);
    assert_int_equal(first.result.hit, isfinite(earliest));
    if (first.result.hit) {
        double time = first.result.fields & COLLIDE_FIELD_T ? first.result.t : first.result.distance;
        assert_near(time, earliest, 1e-9 + COLLIDE_BAND * earliest);
        assert_near(single_stop(all->shapes[first.a], mover, built), earliest,
                    1e-9 + COLLIDE_BAND * earliest);
        assert_int_equal(all->groups[first.a], group);
    }
    collide_shape_free(built);
    return first.result.hit;
}

static void a_mover_stops_at_the_earliest_single_answer(void **state) {
    (void)state;
    size_t hits = 0, misses = 0;
    for (uint64_t index = 0; index < number_from_environment("CASES", 30); index++) {
        rng random = rng_for_case(number_from_environment("SEED", 4), index);
        grain numbers = index % 2 ? GRAIN_WHOLE : GRAIN_REAL;
        crowd *all = crowd_new(&random, (crowd_style)(index % CROWD_TILES), numbers, 80, 2);
        for (int i = 0; i < 10; i++) {
            figure mover = crowd_figure(&random, CROWD_MOVING, numbers);
            mover.spec.move = random_vec(&random, i % 2 ? 40 : 2, numbers);
            mover.spec.has_motion = true;
            *(check_cast(all, &mover, 0, true) ? &hits : &misses) += 1;
        }
        crowd_free(all);
    }
    assert_true(hits > 0 && misses > 0);
}

static void a_ray_stops_at_the_nearest_common_point(void **state) {
    (void)state;
    size_t hits = 0;
    for (uint64_t index = 0; index < number_from_environment("CASES", 30); index++) {
        rng random = rng_for_case(number_from_environment("SEED", 5), index);
        crowd *all = crowd_new(&random, index % 2 ? CROWD_STRAWS : CROWD_STILL,
                               index % 4 < 2 ? GRAIN_WHOLE : GRAIN_REAL, 150, 1);
        for (int i = 0; i < 20; i++) {
            collide_vec from = random_vec(&random, 50, GRAIN_REAL),
                        along = random_vec(&random, 1, GRAIN_REAL);
            figure ray = figure_of(collide_spec_ray(from.x, from.y, along.x, along.y));
            hits += check_cast(all, &ray, 0, false);
        }
        crowd_free(all);
    }
    assert_true(hits > 0);
}

static collide_vec slide_among_all(const crowd *all, const collide_shape *mover) {
    Budget budget = budget_start();
    ShapeList parts;
    LIST_INIT(&parts);
    for (size_t i = 0; i < all->count; i++)
        shape_list_add(&parts, all->shapes[i], &budget);
    Ground ground;
    ground_open(&ground, &parts, (Aabb){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}}, &budget);
    Slide slide = {.keeps_side = false};
    slide_over(&ground, mover, &slide, &budget);
    assert_int_equal(budget.status, COLLIDE_OK);
    ground_close(&ground);
    LIST_FREE(&parts);
    return slide.end;
}

static void a_slide_is_that_against_every_shape(void **state) {
    (void)state;
    size_t slides = 0;
    for (uint64_t index = 0; index < number_from_environment("CASES", 100); index++) {
        rng random = rng_for_case(number_from_environment("SEED", 9), index);
        crowd *all = crowd_new(&random, CROWD_STRAWS, GRAIN_REAL, 25, 1);
        collide_vec at = random_vec(&random, 30, GRAIN_REAL);
        figure mover = figure_of(collide_spec_circle(at.x, at.y, 0.2));
        mover.spec.move = random_vec(&random, 80, GRAIN_REAL);
        collide_shape *built = figure_build(&mover);
        collide_hit first;
        assert_int_equal(collide_scene_cast(all->scene, built, NULL, &first), COLLIDE_OK);
        if (first.result.fields & COLLIDE_FIELD_SLIDE) {
            collide_vec slide = slide_among_all(all, built);
            assert_vec_near(first.result.slide, slide.x, slide.y, 1e-8);
            slides++;
        }
        collide_shape_free(built);
        crowd_free(all);
    }
    assert_true(slides > 0);
}

static void a_box_glides_over_seams(void **state) {
    (void)state;
    const double sizes[] = {16, 0.1, 0.7};
    for (size_t i = 0; i < 3; i++) {
        double size = sizes[i];
        level map = tiled_floor(size);
        for (int seam = 1; seam < 30; seam++) {
            collide_spec box = collide_spec_rect((seam - 1) * size, -2 * size, size, 2 * size);
            collide_result level_move = cast_spec(map.scene, moving(box, 5 * size, 0), NULL).result;
            assert_false(level_move.hit);
            assert_int_equal(level_move.relation, COLLIDE_TOUCH);

            collide_result pressed = cast_spec(map.scene, moving(box, 5 * size, size), NULL).result;
            assert_true(pressed.hit);
            assert_near(pressed.t, 0, 1e-12);
            assert_vec_near(pressed.normal, 0, -1, 1e-12);
            assert_vec_near(pressed.slide, 5 * size, 0, 1e-9);
        }
        collide_spec ball = moving(collide_spec_circle(size, -3 * size, size), 100 * size, 20 * size);
        assert_vec_near(cast_spec(map.scene, ball, NULL).result.slide, 38 * size, 2 * size, 1e-9);
        level_free(&map);
    }
}

static void a_ray_cannot_slip_down_a_seam(void **state) {
    (void)state;
    level map = tiled_floor(0.1);
    for (int seam = 1; seam < 20; seam++)
        for (int slant = -2; slant <= 2; slant++) {
            double x = seam / 10.0;
            collide_result ray = cast_spec(map.scene, collide_spec_ray(x - slant, -1, slant, 1), NULL).result;
            assert_true(ray.hit);
            assert_near(ray.distance, hypot(slant, 1), 1e-11);
            assert_vec_near(ray.point, x, 0, 1e-11);
            assert_vec_near(ray.normal, 0, -1, 1e-12);

            collide_spec bullet = moving(collide_spec_point(x - slant, -1), 2 * slant, 2);
            collide_result shot = cast_spec(map.scene, bullet, NULL).result;
            assert_true(shot.hit);
            assert_near(shot.t, 0.5, 1e-11);
            assert_vec_near(shot.normal, 0, -1, 1e-12);
            assert_vec_near(shot.slide, 2 * slant, 1, 1e-11);
        }
    level_free(&map);
}

static void a_bolt_cannot_slip_down_a_seam(void **state) {
    (void)state;
    level map = tiled_floor(0.1);
    for (int seam = 1; seam < 20; seam++) {
        double x = seam / 10.0;
        collide_spec bolts[] = {collide_spec_segment(x, -3, x, -1), collide_spec_segment(x, -1, x, -3)};
        for (size_t i = 0; i < 2; i++) {
            collide_result stopped = cast_spec(map.scene, moving(bolts[i], 0, 10), NULL).result;
            assert_true(stopped.hit);
            assert_near(stopped.t, 0.1, 1e-11);
            assert_vec_near(stopped.point, x, 0, 1e-11);
            assert_vec_near(stopped.normal, 0, -1, 1e-12);
            assert_vec_near(stopped.slide, 0, 1, 1e-11);
        }
    }
    assert_false(cast_spec(map.scene, moving(collide_spec_segment(0, 0, 0.15, 0), 2, 0), NULL).result.hit);
    assert_false(cast_spec(map.scene, moving(collide_spec_segment(0, -3, 0, -1), 0, 10), NULL).result.hit);
    level_free(&map);
}

static void a_box_rests_on_the_tile_under_it_not_on_a_corner(void **state) {
    (void)state;
    level map = tiled_floor(16);
    for (int dx = -40; dx <= 40; dx += 5) {
        collide_hit first = cast_spec(map.scene, moving(collide_spec_rect(160, -24, 16, 24), dx, 10), NULL);
        assert_int_equal(first.a, 29);
        assert_vec_near(first.result.point, 168, 0, 1e-9);
    }
    level_free(&map);
}

static void a_box_sunk_into_the_floor_is_pushed_up(void **state) {
    (void)state;
    level map = tiled_floor(16);
    for (int x = 159; x <= 161; x++) {
        collide_hit first = cast_spec(map.scene, moving(collide_spec_rect(x, -10, 16, 16), 5, 0), NULL);
        assert_int_equal(first.a, 29);
        assert_vec_near(first.result.normal, 0, -1, 0);
        assert_near(first.result.depth, 6, 1e-9);
    }
    level_free(&map);
}

/* The corner of the square tile under a slope reaches the surface at each seam. */
static void a_ray_meets_a_tiled_slope_not_the_tile_under_it(void **state) {
    (void)state;
    const collide_vec upper[] = {{0, 0}, {0, 16}, {16, 16}}, lower[] = {{16, 16}, {16, 32}, {32, 32}};
    level map = {0};
    level_add(&map, collide_spec_rect(0, 16, 16, 16));
    level_add(&map, collide_spec_polygon(upper, 3));
    level_add(&map, collide_spec_polygon(lower, 3));
    level_finish(&map);
    collide_search search = {.query.fields = COLLIDE_FIELDS_DEFAULT};
    for (int strict = 0; strict < 2; strict++)
        for (int dx = -20; dx <= 5; dx += 5) {
            if (strict && dx == 0)
                continue; /* it would run down the seam */
            search.query.strict = strict;
            collide_result ray = cast_spec(map.scene, collide_spec_ray(16 - dx, 6, dx, 10), &search).result;
            assert_vec_near(ray.point, 16, 16, 1e-9);
            assert_vec_near(ray.normal, sqrt(0.5), -sqrt(0.5), 1e-12);
        }
    level_free(&map);
}

static void a_point_cannot_slide_through_a_joint(void **state) {
    (void)state;
    const collide_vec ring[] = {{0, 0}, {4, 0}, {8, 0}, {8, 4}, {8, 8}, {4, 8}, {0, 8}, {0, 4}, {0, 0}};
    level room = {0}, board = {0};
    for (int i = 0; i < 8; i++)
        level_add(&room, collide_spec_segment(ring[i].x, ring[i].y, ring[i + 1].x, ring[i + 1].y));
    level_finish(&room);
    for (int dx = -12; dx <= 12; dx += 3)
        for (int dy = -12; dy <= 12; dy += 3)
            for (int x = 1; x < 8; x++) {
                collide_hit first = cast_spec(room.scene, moving(collide_spec_point(x, 4), dx, dy), NULL);
                if (first.result.hit)
                    assert_vec_near(first.result.slide, fmax(-x, fmin(8 - x, dx)), fmax(-4, fmin(4, dy)),
                                    1e-9);
            }
    assert_vec_near(cast_spec(room.scene, moving(collide_spec_segment(4, 1, 4, 2), 0, 20), NULL).result.slide,
                    0, 6, 1e-9);
    level_free(&room);

    level_add(&board, collide_spec_rect(0, 0, 10, 10));
    level_add(&board, collide_spec_rect(10, 10, 10, 10));
    level_finish(&board);
    assert_vec_near(cast_spec(board.scene, moving(collide_spec_point(20, 0), -20, 20), NULL).result.slide,
                    -10, 10, 1e-9);
    level_free(&board);
}

/* Whole numbers send movers along seams and into corners all the time. */
static void nothing_leaves_a_tiled_room(void **state) {
    (void)state;
    level map = {0};
    for (int x = 0; x < 9; x++)
        for (int y = 0; y < 9; y++)
            if (x % 8 == 0 || y % 8 == 0 || (x == 4 && y > 4))
                level_add(&map, collide_spec_rect(x, y, 1, 1));
    level_finish(&map);
    for (uint64_t index = 0; index < number_from_environment("CASES", 30); index++) {
        rng random = rng_for_case(number_from_environment("SEED", 8), index);
        collide_vec at = {2, 2};
        for (int frame = 0; frame < 40; frame++) {
            collide_spec kinds[] = {collide_spec_point(at.x, at.y), collide_spec_rect(at.x, at.y, 1, 1),
                                    collide_spec_circle(at.x, at.y, 0.5)};
            collide_spec mover = kinds[index % 3];
            mover.move = random_vec(&random, 4, index % 2 ? GRAIN_WHOLE : GRAIN_REAL);
            mover.has_motion = true;
            collide_hit first = cast_spec(map.scene, mover, NULL);
            assert_int_equal(first.status, COLLIDE_OK);
            assert_true(!first.result.hit || first.result.fields & COLLIDE_FIELD_SLIDE);
            collide_vec step = first.result.hit ? first.result.slide : mover.move;
            collide_vec next = {at.x + step.x, at.y + step.y};
            if (fmin(next.x, next.y) < 1 - 1e-9 || fmax(next.x, next.y) > 8 + 1e-9)
                fail_msg("kind %d leaves from %g,%g by %g,%g", (int)(index % 3), at.x, at.y, mover.move.x,
                         mover.move.y);
            at = next;
        }
    }
    level_free(&map);
}

static void a_ray_ignores_a_touch_that_it_starts_in(void **state) {
    (void)state;
    level map = tiled_floor(16);
    assert_false(cast_spec(map.scene, collide_spec_ray(8, 0, 0, -1), NULL).result.hit);

    collide_hit away = cast_spec(map.scene, collide_spec_ray(632, 0, 1, -1), NULL);
    assert_int_equal(away.a, 40);
    assert_vec_near(away.result.point, 640, -8, 1e-9);

    collide_hit entering = cast_spec(map.scene, collide_spec_ray(8, 0, 0, 1), NULL);
    assert_int_equal(entering.a, 39);
    assert_near(entering.result.distance, 0, 1e-12);

    collide_result on_seam = cast_spec(map.scene, collide_spec_ray(16, 0, 0, 1), NULL).result;
    assert_true(on_seam.hit);
    assert_near(on_seam.distance, 0, 0);
    assert_vec_near(on_seam.normal, 0, -1, 0);
    assert_false(cast_spec(map.scene, collide_spec_ray(16, 0, 0, -1), NULL).result.hit);

    collide_hit inside = cast_spec(map.scene, collide_spec_ray(8, 5, 1, 0), NULL);
    assert_int_equal(inside.a, 39);
    assert_near(inside.result.distance, 0, 0);
    assert_vec_near(inside.result.point, 8, 5, 0);
    level_free(&map);
}

static collide_spec random_disc(rng *random, double side) {
    double y = rng_real(random, 0, side);
    return collide_spec_circle(rng_real(random, 0, side), y, 3);
}

/* Among tiles that abut, or discs in a heap. */
static void a_ray_from_inside_gets_the_way_out_of_the_union(void **state) {
    (void)state;
    enum {
        SIDE = 12
    };
    size_t inside = 0;
    for (uint64_t index = 0; index < number_from_environment("CASES", 12); index++) {
        rng random = rng_for_case(number_from_environment("SEED", 11), index);
        collide_shape *parts[SIDE * SIDE], *whole;
        size_t count = 0;
        for (int cell = 0; cell < SIDE * SIDE; cell++) {
            int x = cell % SIDE, y = cell / SIDE;
            collide_vec slope[] = {{x, y}, {x + 1, y}, {x + 1, y + 1}};
            collide_spec kinds[] = {
                rng_one_in(&random, 9) ? collide_spec_polygon(slope, 3) : collide_spec_rect(x, y, 1, 1),
                collide_spec_rect(x, y, rng_int(&random, 1, 2), 1), random_disc(&random, SIDE)};
            if (!rng_one_in(&random, 12))
                assert_int_equal(collide_shape_new(&kinds[index % 3], &parts[count++], NULL), COLLIDE_OK);
        }
        collide_scene *scene;
        assert_int_equal(collide_scene_new(&(collide_scene_spec){.shapes = parts, .count = count}, &scene),
                         COLLIDE_OK);
        assert_int_equal(collide_shape_new_union(NULL, parts, count, &whole, NULL), COLLIDE_OK);
        for (int i = 0; i < 20; i++) {
            collide_vec from = vec_add(vec(SIDE / 2.0, SIDE / 2.0),
                                       random_vec(&random, 5, i % 4 ? GRAIN_REAL : GRAIN_WHOLE));
            Shape point = shape_of_capsule(from, from, 0);
            collide_result way;
            assert_int_equal(collide_test(whole, &point, NULL, &way), COLLIDE_OK);
            if (way.relation != COLLIDE_OVERLAP)
                continue;
            collide_result ray = cast_spec(scene, collide_spec_ray(from.x, from.y, 1, 0.3), NULL).result;
            assert_vec_near(ray.normal, way.normal.x, way.normal.y, 1e-9);
            inside++;
        }
        collide_scene_free(scene);
        collide_shape_free(whole);
        while (count > 0)
            collide_shape_free(parts[--count]);
    }
    assert_true(inside > 0);
}

static bool is_not_the_wall(void *context, size_t a, size_t b) {
    (void)context, (void)b;
    return a != 40;
}

static void a_filter_hides_shapes_from_the_slide_too(void **state) {
    (void)state;
    level map = tiled_floor(16);
    collide_search search = {.query.fields = COLLIDE_FIELD_SLIDE, .accept = is_not_the_wall};
    collide_spec box = moving(collide_spec_rect(600, -16, 16, 16), 30, 5);
    assert_vec_near(cast_spec(map.scene, box, NULL).result.slide, 24, 0, 1e-9);
    collide_result through = cast_spec(map.scene, box, &search).result;
    assert_int_equal(through.fields, COLLIDE_FIELD_SLIDE);
    assert_vec_near(through.slide, 30, 0, 1e-9);
    level_free(&map);
}

static void a_slide_is_relative_to_a_moving_platform(void **state) {
    (void)state;
    level map = {0};
    level_add(&map, moving(collide_spec_rect(0, 0, 50, 5), 3, 0));
    level_add(&map, moving(collide_spec_rect(50, 0, 50, 5), 3, 0));
    level_add(&map, collide_spec_rect(90, -20, 5, 20));
    level_finish(&map);
    assert_vec_near(cast_spec(map.scene, moving(collide_spec_rect(44, -4, 4, 4), 10, 2), NULL).result.slide,
                    7, 0, 1e-9);
    collide_result near_post =
        cast_spec(map.scene, moving(collide_spec_rect(80, -4, 4, 4), 10, 2), NULL).result;
    assert_true(near_post.hit);
    assert_false(near_post.fields & COLLIDE_FIELD_SLIDE);
    level_free(&map);
}

static void only_rays_and_movers_are_cast(void **state) {
    (void)state;
    level map = tiled_floor(1);
    assert_int_equal(cast_spec(map.scene, collide_spec_circle(0, 0, 1), NULL).status, COLLIDE_INVALID);
    collide_search within = {.query = {.has_within = true, .within = 1}};
    collide_hit refused = cast_spec(map.scene, collide_spec_ray(0, 0, 1, 0), &within);
    assert_int_equal(refused.status, COLLIDE_INVALID);
    assert_true(refused.a == COLLIDE_NO_SHAPE);
    level_free(&map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mover_stops_at_the_earliest_single_answer),
        cmocka_unit_test(a_ray_stops_at_the_nearest_common_point),
        cmocka_unit_test(a_slide_is_that_against_every_shape),
        cmocka_unit_test(a_box_glides_over_seams),
        cmocka_unit_test(a_ray_cannot_slip_down_a_seam),
        cmocka_unit_test(a_bolt_cannot_slip_down_a_seam),
        cmocka_unit_test(a_box_rests_on_the_tile_under_it_not_on_a_corner),
        cmocka_unit_test(a_box_sunk_into_the_floor_is_pushed_up),
        cmocka_unit_test(a_ray_meets_a_tiled_slope_not_the_tile_under_it),
        cmocka_unit_test(a_point_cannot_slide_through_a_joint),
        cmocka_unit_test(nothing_leaves_a_tiled_room),
        cmocka_unit_test(a_ray_ignores_a_touch_that_it_starts_in),
        cmocka_unit_test(a_ray_from_inside_gets_the_way_out_of_the_union),
        cmocka_unit_test(a_filter_hides_shapes_from_the_slide_too),
        cmocka_unit_test(a_slide_is_relative_to_a_moving_platform),
        cmocka_unit_test(only_rays_and_movers_are_cast),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
