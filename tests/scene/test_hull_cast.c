/* The shortcut for characters gives the union's answer, or declines. */
#include "scene/hull_cast.h"
#include "scene/union_cast.h"
#include "support/rng.h"
#include "support/testing.h"

enum {
    SIDE = 6,
    CASTS_IN_A_LEVEL = 200
};

typedef struct level {
    collide_shape *shapes[SIDE * SIDE];
    size_t count;
    collide_scene *scene;
} level;

static collide_shape *build(collide_spec spec) {
    collide_shape *shape;
    assert_int_equal(collide_shape_new(&spec, &shape, NULL), COLLIDE_OK);
    return shape;
}

/* Square tiles, slopes, round posts and thin ledges. */
static level random_level(rng *random, double unit) {
    level map = {.count = 0};
    for (int cell = 0; cell < SIDE * SIDE; cell++) {
        int column = cell % SIDE, row = cell / SIDE, kind = rng_int(random, 0, row < 2 ? 6 : 24);
        double x = column * unit, y = row * unit;
        collide_vec slope[3] = {{x, y}, {x + unit, y}, {x + unit * (kind % 2), y + unit}};
        collide_spec others[] = {collide_spec_polygon(slope, 3), collide_spec_polygon(slope, 3),
                                 collide_spec_circle(x + unit / 2, y + unit / 2, unit / 2),
                                 collide_spec_segment(x, y, x + unit, y)};
        if (kind < 9)
            map.shapes[map.count++] =
                build(kind < 5 ? collide_spec_rect(x, y, unit, unit) : others[kind - 5]);
    }
    assert_int_equal(
        collide_scene_new(&(collide_scene_spec){.shapes = map.shapes, .count = map.count}, &map.scene),
        COLLIDE_OK);
    return map;
}

static double random_length(rng *random, double most, bool on_grid) {
    return on_grid ? rng_int(random, (int)(-4 * most), (int)(4 * most)) / 4.0 : rng_real(random, -most, most);
}

static collide_shape *random_character(rng *random, int kind, collide_vec at, double unit, bool on_grid) {
    collide_vec wedge[3] = {at, {at.x + unit / 2, at.y + unit}, {at.x - unit / 4, at.y + unit / 2}};
    collide_spec kinds[] = {
        collide_spec_rect(at.x, at.y, 0.75 * unit, unit), collide_spec_circle(at.x, at.y, unit / 4),
        collide_spec_capsule(at.x, at.y, at.x, at.y + unit / 2, unit / 4), collide_spec_polygon(wedge, 3)};
    collide_spec spec = kinds[kind];
    spec.move.x = unit * random_length(random, 0.5, on_grid);
    spec.move.y = unit * (random_length(random, 0.5, on_grid) - 0.25);
    spec.has_motion = true;
    return build(spec);
}

static void assert_same_cast(const collide_hit *quick, const collide_hit *general, double tolerance) {
    const collide_result *a = &quick->result, *b = &general->result;
    assert_int_equal(a->hit, b->hit);
    assert_int_equal(a->relation, b->relation);
    assert_int_equal(a->fields, b->fields);
    assert_vec_near(a->travel, b->travel.x, b->travel.y, tolerance);
    assert_int_equal(a->normals.count, b->normals.count);
    for (size_t i = 0; i < a->normals.count && i < b->normals.count; i++)
        assert_vec_near(a->normals.items[i], b->normals.items[i].x, b->normals.items[i].y, 1e-6);
    if (!a->hit)
        return;
    assert_int_equal(a->start, b->start);
    assert_near(a->t, b->t, 1e-9);
    assert_vec_near(a->normal, b->normal.x, b->normal.y, 1e-6);
    if (a->fields & COLLIDE_FIELD_DEPTH)
        assert_near(a->depth, b->depth, tolerance);
    if (a->fields & COLLIDE_FIELD_POINT)
        assert_vec_near(a->point, b->point.x, b->point.y, 10 * tolerance);
    assert_int_equal(quick->a, general->a);
}

/* Each character goes on from where the last cast left it, in every other level rounded to a float. */
static void a_character_gets_the_answer_of_the_union(void **state) {
    (void)state;
    size_t hits = 0, sunk = 0, declined = 0;
    for (uint64_t index = 0; index < number_from_environment("CASES", 48); index++) {
        rng random = rng_for_case(number_from_environment("SEED", 1), index);
        double unit = index % 3 ? 16 : 0.1;
        bool on_grid = index / 4 % 2, in_floats = index / 8 % 2;
        level map = random_level(&random, unit);
        collide_search search = {.query.fields =
                                     COLLIDE_FIELDS_DEFAULT | COLLIDE_FIELD_TRAVEL | COLLIDE_FIELD_NORMALS};
        search.query.fields &= in_floats ? ~(collide_fields)(COLLIDE_FIELD_RECT | COLLIDE_FIELD_POINT) : ~0U;
        collide_vec at = {0, -1};
        for (int i = 0; i < CASTS_IN_A_LEVEL; i++) {
            at = at.y < 0 ? (collide_vec){rng_int(&random, 1, SIDE - 1) * unit, SIDE * unit} : at;
            collide_shape *mover = random_character(&random, (int)(index % 4), at, unit, on_grid);
            collide_hit quick = {.a = COLLIDE_NO_SHAPE}, general = quick;
            assert_int_equal(union_cast(map.scene, mover, &search, &general), COLLIDE_OK);
            if (hull_cast(map.scene, mover, &search, &quick)) {
                /* At a tangent, the band leaves a round shape's contact open by its square root. */
                assert_same_cast(&quick, &general, (shape_has_capsule(mover) ? 1e-6 : 1e-9) * unit);
                hits += quick.result.hit;
                sunk += quick.result.hit && quick.result.start == COLLIDE_OVERLAP;
                collide_result_free(&quick.result);
            } else {
                declined++;
            }
            at = vec_add(at, general.result.travel);
            at = in_floats ? (collide_vec){(float)at.x, (float)at.y} : at;
            collide_result_free(&general.result);
            collide_shape_free(mover);
        }
        collide_scene_free(map.scene);
        for (size_t i = 0; i < map.count; i++)
            collide_shape_free(map.shapes[i]);
    }
    assert_true(hits > declined && (sunk > 0 || number_from_environment("CASES", 48) < 16));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_character_gets_the_answer_of_the_union)};
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
