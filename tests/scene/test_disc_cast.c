/* The shortcut for rays and balls gives the union's answer, or declines. */
#include "scene/disc_cast.h"
#include "scene/union_cast.h"
#include "support/generate.h"
#include "support/testing.h"

enum {
    SHAPES = 24,
    REACH = 12,
    CASTS_IN_A_FIELD = 150,
    MOST_CORNERS = 14,
};

typedef struct field {
    collide_shape *built[SHAPES], *placed[SHAPES];
    collide_storage storage[SHAPES];
    collide_scene *scene;
    Vec origin;
    grain numbers;
} field;

static collide_shape *build(collide_spec spec) {
    collide_shape *shape;
    assert_int_equal(collide_shape_new(&spec, &shape, NULL), COLLIDE_OK);
    return shape;
}

static double random_size(rng *random, grain numbers) {
    return numbers == GRAIN_WHOLE ? rng_int(random, 1, 2) : rng_real(random, 0.01, 2);
}

/* About a place. The last two kinds have no closed form in the shortcut. */
static collide_shape *random_obstacle(rng *random, Vec at, grain numbers) {
    double w = random_size(random, numbers), h = random_size(random, numbers);
    Vec ring[MOST_CORNERS], end = vec_add(at, random_vec(random, 3, numbers));
    Vec wedge[] = {at, {at.x + w, at.y}, {at.x + 2 * w, at.y}, {at.x, at.y + h}}; /* two faces are in line */
    int corners = rng_int(random, 3, MOST_CORNERS);
    for (int i = 0; i < corners; i++) {
        Vec turn = turn_of_degrees(360.0 * i / corners);
        ring[i] = vec(at.x + w * turn.x, at.y + h * turn.y);
    }
    collide_spec kinds[] = {collide_spec_point(at.x, at.y),
                            collide_spec_circle(at.x, at.y, w),
                            collide_spec_segment(at.x, at.y, end.x, end.y),
                            collide_spec_capsule(at.x, at.y, end.x, end.y, h / 2),
                            collide_spec_rect(at.x, at.y, w, h),
                            collide_spec_polygon(wedge, 4),
                            collide_spec_polygon(ring, (size_t)corners),
                            collide_spec_ellipse(at.x, at.y, w, h),
                            collide_spec_polyline(wedge, 4)};
    collide_spec spec = kinds[rng_int(random, 0, rng_one_in(random, 3) ? 8 : 6)];
    spec.move = rng_one_in(random, 30) ? random_vec(random, 2, numbers) : spec.move;
    return build(spec);
}

static void fill_field(field *ground, rng *random) {
    for (size_t i = 0; i < SHAPES; i++) {
        Vec at = vec_add(ground->origin, random_vec(random, REACH, ground->numbers));
        bool is_placed = rng_one_in(random, 2);
        ground->placed[i] = ground->built[i] =
            random_obstacle(random, is_placed ? vec(0, 0) : at, ground->numbers);
        collide_placement placement = {.position = at,
                                       .angle = ground->numbers == GRAIN_WHOLE ? 45 * rng_int(random, 0, 7)
                                                                               : rng_real(random, 0, 360)};
        if (is_placed)
            assert_int_equal(
                collide_shape_place(&ground->storage[i], ground->built[i], &placement, &ground->placed[i]),
                COLLIDE_OK);
    }
    assert_int_equal(
        collide_scene_new(&(collide_scene_spec){.shapes = ground->placed, .count = SHAPES}, &ground->scene),
        COLLIDE_OK);
}

/* Whole numbers graze corners and end on faces. Half of those starts are off by up to a thousand bands. */
static collide_shape *random_mover(const field *ground, rng *random) {
    Vec start = vec_add(ground->origin, random_vec(random, REACH, ground->numbers)), move = {0, 0};
    if (rng_one_in(random, 2)) {
        double nudge = COLLIDE_BAND * (vec_max_abs(start) + REACH) * pow(10, rng_real(random, 0, 3));
        start = vec_step(start, random_vec(random, 1, GRAIN_REAL), nudge);
    }
    while (vec_equal(move, vec(0, 0)))
        move = random_vec(random, rng_one_in(random, 2) ? 2 : REACH, ground->numbers);
    if (rng_one_in(random, 2))
        return build(collide_spec_ray(start.x, start.y, move.x, move.y));
    collide_spec spec = collide_spec_circle(
        start.x, start.y, rng_one_in(random, 3) ? 0 : random_size(random, ground->numbers) / 2);
    spec.move = move;
    return build(spec);
}

/* The general path takes a contact beside a circle's extreme to be at it. A slanting blow magnifies rounding.
 */
static void assert_same_cast(const collide_hit *quick, const collide_hit *general, Vec move) {
    const collide_result *a = &quick->result, *b = &general->result;
    assert_int_equal(a->hit, b->hit);
    assert_int_equal(quick->a, general->a);
    assert_int_equal(a->relation, b->relation);
    assert_int_equal(a->fields, b->fields);
    assert_true(a->scale == b->scale);
    if (!a->hit)
        return;
    double tolerance = SAME_PLACE_BANDS * COLLIDE_BAND * a->scale / fabs(vec_dot(vec_unit(move), a->normal));
    assert_int_equal(a->start, b->start);
    if (a->fields & COLLIDE_FIELD_T)
        assert_near(a->t, b->t, tolerance / vec_length(move));
    else
        assert_near(a->distance, b->distance, tolerance);
    assert_vec_near(a->point, b->point.x, b->point.y, tolerance);
    assert_vec_near(a->normal, b->normal.x, b->normal.y, 200 * tolerance); /* by the least radius */
}

static void a_ray_or_a_ball_gets_the_answer_of_the_union(void **state) {
    (void)state;
    size_t hits = 0, misses = 0, declined = 0;
    for (uint64_t index = 0; index < number_from_environment("CASES", 200); index++) {
        rng random = rng_for_case(number_from_environment("SEED", 1), index);
        field ground = {.origin = index % 3 ? vec(0, 0) : random_offset(&random),
                        .numbers = (grain)(index % 2)};
        fill_field(&ground, &random);
        for (int i = 0; i < CASTS_IN_A_FIELD; i++) {
            collide_shape *mover = random_mover(&ground, &random);
            collide_search search = {
                .query = {.fields = COLLIDE_FIELDS_DEFAULT & ~(collide_fields)COLLIDE_FIELD_SLIDE,
                          .strict = i % 2}};
            collide_hit quick = {.a = COLLIDE_NO_SHAPE}, general = quick;
            if (disc_cast(ground.scene, mover, &search, &quick)) {
                assert_int_equal(union_cast(ground.scene, mover, &search, &general), COLLIDE_OK);
                assert_same_cast(&quick, &general, mover->moves ? mover->move : mover->as.endless.direction);
                ++*(quick.result.hit ? &hits : &misses);
            } else {
                declined++;
            }
            collide_shape_free(mover);
        }
        collide_scene_free(ground.scene);
        for (size_t i = 0; i < SHAPES; i++)
            collide_shape_free(ground.built[i]);
    }
    assert_true(2 * hits > declined && misses > declined);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_ray_or_a_ball_gets_the_answer_of_the_union)};
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
