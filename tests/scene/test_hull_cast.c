/* The shortcut for characters gives the union's answer, or declines. */
#include "query/ground.h"
#include "scene/hull_cast.h"
#include "scene/union_cast.h"
#include "support/rng.h"
#include "support/testing.h"

enum {
    SIDE = 6,
    CASTS_IN_A_LEVEL = 200,
    ONE_WAY = 2,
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

typedef enum level_style {
    TILES,
    MERGED, /* the straight tiles are one shape */
    LIVELY, /* some tiles move, and some are one-way */
} level_style;

static void merge_straight_tiles(level *map) {
    collide_shape *straight[SIDE * SIDE];
    size_t count = 0, kept = 0;
    for (size_t i = 0; i < map->count; i++)
        *(map->shapes[i]->form == FORM_CIRCLE ? &map->shapes[kept++] : &straight[count++]) = map->shapes[i];
    assert_int_equal(collide_shape_new_union(NULL, straight, count, &map->shapes[kept], NULL), COLLIDE_OK);
    map->count = kept + 1;
    while (count > 0)
        collide_shape_free(straight[--count]);
}

/* Square tiles, slopes, round posts and thin ledges. */
static level random_level(rng *random, double unit, level_style style) {
    level map = {.count = 0};
    collide_bits bits[SIDE * SIDE];
    for (int cell = 0; cell < SIDE * SIDE; cell++) {
        int column = cell % SIDE, row = cell / SIDE, kind = rng_int(random, 0, row < 2 ? 6 : 24);
        double x = column * unit, y = row * unit;
        collide_vec slope[3] = {{x, y}, {x + unit, y}, {x + unit * (kind % 2), y + unit}};
        collide_spec others[] = {collide_spec_polygon(slope, 3), collide_spec_polygon(slope, 3),
                                 collide_spec_circle(x + unit / 2, y + unit / 2, unit / 2),
                                 collide_spec_segment(x, y, x + unit, y)};
        if (kind >= 9)
            continue;
        collide_spec spec = kind < 5 ? collide_spec_rect(x, y, unit, unit) : others[kind - 5];
        if (style == LIVELY && rng_one_in(random, 5))
            spec.move = (collide_vec){rng_int(random, -1, 1) * unit / 8, rng_int(random, -1, 1) * unit / 16};
        bits[map.count] = (collide_bits){
            style == LIVELY && row % 2 && (kind < 5 ? column < 3 : column == 4) ? ONE_WAY : 1, UINT64_MAX};
        map.shapes[map.count++] = build(spec);
    }
    if (style == MERGED)
        merge_straight_tiles(&map);
    collide_scene_spec spec = {.shapes = map.shapes, .count = map.count, .bits = bits};
    assert_int_equal(collide_scene_new(&spec, &map.scene), COLLIDE_OK);
    return map;
}

static void level_free(const level *map) {
    collide_scene_free(map->scene);
    for (size_t i = 0; i < map->count; i++)
        collide_shape_free(map->shapes[i]);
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

/* A long move for which no slide is asked gathers only what is on its way. */
static void assert_same_flight(const level *map, const collide_shape *mover, double unit) {
    Shape flight = *mover;
    shape_set_motion(&flight, vec(9 * mover->move.x, 9 * mover->move.y + 2 * unit), 0);
    collide_search search = {.query.fields = COLLIDE_FIELDS_DEFAULT & ~(collide_fields)COLLIDE_FIELD_SLIDE};
    collide_hit quick = {.a = COLLIDE_NO_SHAPE}, general = quick;
    if (!hull_cast(map->scene, &flight, &search, &quick))
        return;
    assert_int_equal(union_cast(map->scene, &flight, &search, &general), COLLIDE_OK);
    quick.result.travel = general.result.travel = vec(0, 0);
    quick.result.normals.count = general.result.normals.count = 0;
    assert_same_cast(&quick, &general, (shape_has_capsule(mover) ? 1e-6 : 1e-9) * unit);
}

/* Each character goes on from where the last cast left it, in every other level rounded to a float. */
static void a_mover_gets_the_answer_of_the_union(void **state) {
    (void)state;
    size_t hits = 0, sunk = 0, declined = 0;
    for (uint64_t index = 0; index < number_from_environment("CASES", 48); index++) {
        rng random = rng_for_case(number_from_environment("SEED", 1), index);
        double unit = index % 3 ? 16 : 0.1;
        bool on_grid = index / 4 % 2, in_floats = index / 8 % 2;
        level map = random_level(&random, unit, index % 5 < 2 ? MERGED : TILES);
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
            assert_same_flight(&map, mover, unit);
            at = vec_add(at, general.result.travel);
            at = in_floats ? vec_in_floats(at) : at;
            collide_result_free(&general.result);
            collide_shape_free(mover);
        }
        level_free(&map);
    }
    assert_true(hits > declined && (sunk > 0 || number_from_environment("CASES", 48) < 16));
}

static void print_shape(const collide_shape *shape, double unit, const char *keys) {
    collide_path path;
    assert_int_equal(collide_shape_outline(shape, 0, NULL, &path), COLLIDE_OK);
    print_error("    path:");
    for (const collide_command *at = path.commands; at < path.commands + path.count; at++) {
        print_error("%c", "MLCAZ"[at->verb]);
        if (at->verb == COLLIDE_ARC_TO)
            print_error("%.17g,%.17g,0,0,%d,", at->radii.x / unit, at->radii.y / unit, at->sweep);
        if (at->verb != COLLIDE_CLOSE)
            print_error("%.17g,%.17g", at->to.x / unit, at->to.y / unit);
    }
    print_error(":move=%.17g,%.17g%s\n", shape->move.x / unit, shape->move.y / unit, keys);
    collide_path_free(&path);
}

/* In tiles: the mover, and then what is near it. */
static void print_level(const level *map, const collide_shape *mover, double unit) {
    print_shape(mover, unit, "");
    for (size_t i = 0; i < map->count; i++)
        if (aabb_near(map->shapes[i]->bounds, mover->bounds, unit))
            print_shape(map->shapes[i], unit,
                        scene_category(map->scene, i) == ONE_WAY ? ":one_way=true" : "");
}

static bool ends_in_overlap(const level *map, const collide_shape *mover, collide_vec travel) {
    Shape arrived = shape_frozen(mover, 0, travel);
    bool any = false;
    for (size_t i = 0; i < map->count && !any; i++) {
        Shape tile = shape_frozen(map->shapes[i], 1, vec(0, 0));
        if (scene_category(map->scene, i) != ONE_WAY)
            assert_int_equal(collide_hits(&tile, &arrived, &(collide_query){.strict = true}, &any),
                             COLLIDE_OK);
    }
    return any;
}

static const char *step_difference(const collide_result *a, const collide_result *b, double tolerance) {
    if (!is_vec_near(a->travel, b->travel, tolerance))
        return "travel";
    if (a->fields != b->fields)
        return "fields";
    if (a->fields & COLLIDE_FIELD_FLOOR && !is_vec_near(a->floor_normal, b->floor_normal, 1e-4))
        return "floor";
    return a->relation == b->relation && (!a->hit || is_near(a->t, b->t, 1e-4)) ? NULL : "verdict";
}

/* Where corners meet exactly, or a fit is exact, the least shift decides where a step ends. Then the shortcut
 * may give the answer of a neighbouring start. */
static bool is_answer_nearby(const level *map, const collide_shape *mover, const collide_search *search,
                             const collide_result *quick, double unit) {
    for (int way = 0; way < 8; way++) {
        Shape shifted = shape_frozen(mover, 0, vec_scale(turn_of_degrees(45 * way), 1e-6 * unit));
        shape_set_motion(&shifted, mover->move, 0);
        collide_hit general = {.a = COLLIDE_NO_SHAPE};
        if (union_cast(map->scene, &shifted, search, &general) == COLLIDE_OK &&
            !step_difference(quick, &general.result, 1e-4 * unit))
            return true;
    }
    return false;
}

/* What is wrong with a step, or NULL. Gives its travel, and whether the shortcut had it. */
static const char *flaw_in_step(const level *map, const collide_shape *mover, const collide_character *rules,
                                double unit, Vec *travel, bool *is_quick) {
    collide_search search = {.query = {.fields = COLLIDE_FIELD_T | COLLIDE_FIELD_TRAVEL |
                                                 COLLIDE_FIELD_STUCK | COLLIDE_FIELD_FLOOR,
                                       .character = rules}};
    collide_hit quick = {.a = COLLIDE_NO_SHAPE}, general = quick;
    collide_status status = union_cast(map->scene, mover, &search, &general);
    if (status != COLLIDE_OK)
        return collide_status_text(status);
    *travel = general.result.travel;
    if (!general.result.stuck && ends_in_overlap(map, mover, *travel))
        return "overlap";
    *is_quick = hull_cast(map->scene, mover, &search, &quick);
    const char *what = *is_quick ? step_difference(&quick.result, &general.result, 1e-5 * unit) : NULL;
    return what && !is_answer_nearby(map, mover, &search, &quick.result, unit) ? what : NULL;
}

static void so_does_a_character(void **state) {
    (void)state;
    size_t steps = 0, quick_steps = 0;
    for (uint64_t index = 0; index < number_from_environment("CASES", 48); index++) {
        rng random = rng_for_case(number_from_environment("SEED", 2), index);
        double unit = index % 5 ? 16 : 0.1;
        bool on_grid = index / 4 % 2, in_floats = index / 8 % 2;
        level map = random_level(&random, unit, (level_style)(index % 3));
        collide_character rules = {.up = {0, 1}, .has_slope = true, .one_way = ONE_WAY};
        rules.slope = 5 * rng_int(&random, 8, 12);
        rules.step = rng_int(&random, 0, 2) * unit / 2;
        rules.snap = rng_int(&random, 0, 2) * unit / 4;
        Vec at = {0, -1}, travel = {0, 0};
        for (int i = 0; i < CASTS_IN_A_LEVEL; i++, steps++) {
            at = at.y < 0 ? vec(rng_int(&random, 1, SIDE - 1) * unit, SIDE * unit) : at;
            collide_shape *mover = random_character(&random, (int)(index % 4), at, unit, on_grid);
            bool is_quick = false;
            const char *what = flaw_in_step(&map, mover, &rules, unit, &travel, &is_quick);
            if (what) {
                print_level(&map, mover, unit);
                fail_msg("%s: case %d, with --up 0,1 --slope %g --step %g --snap %g", what, (int)index,
                         rules.slope, rules.step / unit, rules.snap / unit);
            }
            quick_steps += is_quick;
            at = vec_add(at, travel);
            at = in_floats ? vec_in_floats(at) : at;
            collide_shape_free(mover);
        }
        level_free(&map);
    }
    assert_true(2 * quick_steps > steps);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_mover_gets_the_answer_of_the_union),
                                       cmocka_unit_test(so_does_a_character)};
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
