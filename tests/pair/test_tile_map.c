/* A tile map answers as the union of its tiles does. */
#include <math.h>
#include <stdlib.h>

#include "support/rng.h"
#include "support/testing.h"

enum {
    KINDS = 5,
    MOST_TILES = 24 * 24,
    CELL = 8,
};

typedef struct level {
    collide_shape *map, *whole;
    int size;
} level;

static collide_shape *built(collide_spec spec) {
    collide_shape *shape;
    assert_int_equal(collide_shape_new(&spec, &shape, NULL), COLLIDE_OK);
    return shape;
}

static collide_shape *tile_at(size_t kind, collide_vec at) {
    collide_vec slope[] = {{at.x, at.y + CELL}, {at.x + CELL, at.y}, {at.x + CELL, at.y + CELL}};
    const collide_spec specs[KINDS] = {
        collide_spec_rect(at.x, at.y, CELL, CELL), collide_spec_polygon(slope, 3),
        collide_spec_rect(at.x, at.y - CELL, 3 * CELL, 2 * CELL), collide_spec_circle(at.x + 4, at.y + 4, 3),
        collide_spec_segment(at.x, at.y, at.x + CELL, at.y)};
    return built(specs[kind]);
}

static level random_level(rng *random) {
    level made = {.size = rng_int(random, 2, 24)};
    int percent = rng_int(random, 10, 100), last_kind = rng_int(random, 0, KINDS - 1);
    collide_shape *kinds[KINDS], *parts[MOST_TILES];
    collide_tile tiles[MOST_TILES];
    size_t count = 0;
    for (int i = 0; i < made.size * made.size; i++) {
        int column = i % made.size, row = i / made.size;
        if (i > 0 && rng_int(random, 1, 100) > percent)
            continue;
        size_t kind = rng_one_in(random, 4) ? (size_t)rng_int(random, 0, last_kind) : 0;
        tiles[count] = (collide_tile){kind, {column * CELL, row * CELL}};
        parts[count] = tile_at(kind, tiles[count].offset);
        count++;
    }
    for (size_t kind = 0; kind < KINDS; kind++)
        kinds[kind] = tile_at(kind, (collide_vec){0, 0});
    assert_int_equal(collide_shape_new_tiles(kinds, KINDS, tiles, count, &made.map, NULL), COLLIDE_OK);
    assert_int_equal(collide_shape_new_union(NULL, parts, count, &made.whole, NULL), COLLIDE_OK);
    for (size_t i = 0; i < count; i++)
        collide_shape_free(parts[i]);
    for (size_t kind = 0; kind < KINDS; kind++)
        collide_shape_free(kinds[kind]);
    return made;
}

/* Half are on the grid, where they lie along seams and fit exactly. */
static double random_place(rng *random, int low, int high) {
    return CELL * (rng_one_in(random, 2) ? rng_int(random, low, high) : rng_real(random, low, high));
}

static collide_spec random_other(rng *random, int size) {
    double x = random_place(random, -4, size + 4), y = random_place(random, -4, size + 4);
    double w = random_place(random, 1, 3), h = random_place(random, 1, 3);
    double dx = random_place(random, -size, size), dy = random_place(random, 1, size);
    const collide_spec specs[] = {collide_spec_point(x, y),
                                  collide_spec_rect(x, y, w, h),
                                  collide_spec_circle(x, y, w / 2),
                                  collide_spec_ellipse(x, y, w, h / 4),
                                  collide_spec_segment(x, y, x + dx, y + dy),
                                  collide_spec_ray(x, y, dx, dy),
                                  collide_spec_rect(-CELL, -CELL, CELL * size + x, CELL * size + 2 * CELL)};
    collide_spec spec = specs[rng_int(random, 0, rng_one_in(random, 4) ? 6 : 3)];
    if (spec.kind != COLLIDE_RAY && rng_one_in(random, 4))
        spec.move = (collide_vec){dx / 2, rng_one_in(random, 2) ? dy / 2 : 0};
    return spec;
}

static collide_query random_query(rng *random, bool moves) {
    static const collide_fields choices[] = {0,
                                             COLLIDE_FIELDS_DEFAULT,
                                             COLLIDE_FIELD_NORMAL,
                                             COLLIDE_FIELD_CLOSEST,
                                             COLLIDE_FIELD_AREA | COLLIDE_FIELD_CONTAINS,
                                             COLLIDE_FIELD_IOU,
                                             COLLIDE_FIELD_SHARE,
                                             COLLIDE_FIELD_CROSSINGS | COLLIDE_FIELD_CONTACTS,
                                             COLLIDE_FIELD_CLEARANCE | COLLIDE_FIELD_TRAVEL,
                                             COLLIDE_FIELD_STUCK,
                                             COLLIDE_FIELD_FLOOR};
    collide_query query = {.fields = choices[rng_int(random, 0, 10)], .strict = rng_one_in(random, 2)};
    int threshold = rng_int(random, moves ? 3 : 0, 9);
    query.has_min_depth = threshold == 0;
    query.has_min_area = threshold == 1;
    query.inside = threshold == 2;
    query.has_within = threshold == 3;
    query.min_depth = query.min_area = query.within = random_place(random, 0, 4);
    return query;
}

static bool numbers_agree(const collide_result *got, const collide_result *want) {
    const struct {
        collide_fields field;
        double difference;
    } numbers[] = {
        {COLLIDE_FIELD_START, got->start != want->start},
        {COLLIDE_FIELD_T, got->t - want->t},
        {COLLIDE_FIELD_RECT, hypot(got->rect.x - want->rect.x, got->rect.y - want->rect.y)},
        {COLLIDE_FIELD_RECT, hypot(got->rect.w - want->rect.w, got->rect.h - want->rect.h)},
        {COLLIDE_FIELD_NORMAL, hypot(got->normal.x - want->normal.x, got->normal.y - want->normal.y)},
        {COLLIDE_FIELD_DEPTH, got->depth - want->depth},
        {COLLIDE_FIELD_DISTANCE, got->distance - want->distance},
        {COLLIDE_FIELD_SLIDE, hypot(got->slide.x - want->slide.x, got->slide.y - want->slide.y)},
        {COLLIDE_FIELD_CLOSEST,
         hypot(got->closest[0].x - got->closest[1].x, got->closest[0].y - got->closest[1].y) -
             hypot(want->closest[0].x - want->closest[1].x, want->closest[0].y - want->closest[1].y)},
        {COLLIDE_FIELD_CROSSINGS, got->crossings.count != want->crossings.count},
        {COLLIDE_FIELD_AREA, got->area - want->area},
        {COLLIDE_FIELD_IOU, got->iou - want->iou},
        {COLLIDE_FIELD_SHARE, got->share - want->share},
        {COLLIDE_FIELD_CONTAINS, got->contains != want->contains},
        {COLLIDE_FIELD_CLEARANCE, got->clearance - want->clearance},
        {COLLIDE_FIELD_TRAVEL, hypot(got->travel.x - want->travel.x, got->travel.y - want->travel.y)},
    };
    for (size_t i = 0; i < sizeof numbers / sizeof numbers[0]; i++)
        if (want->fields & numbers[i].field && !is_near(numbers[i].difference, 0, 1e-6)) {
            print_error("field %#x is off by %g\n", numbers[i].field, numbers[i].difference);
            return false;
        }
    return true;
}

static bool answers_agree(const level *made, rng *random) {
    collide_spec spec = random_other(random, made->size);
    bool is_b = rng_one_in(random, 4), walks = rng_one_in(random, 4) && !is_b && spec.kind != COLLIDE_RAY,
         hits;
    collide_character walker = {.up = {0, -1}, .step = 3, .snap = 3, .one_way = rng_one_in(random, 3)};
    collide_query query = random_query(random, walks || spec.move.x != 0 || spec.move.y != 0);
    query.character = walks ? &walker : NULL;
    collide_shape *other = built(spec);
    const collide_shape *map[] = {made->map, other}, *whole[] = {made->whole, other};
    collide_result got = {0}, want = {0};
    collide_status status = collide_test(whole[is_b], whole[!is_b], &query, &want);
    assert_true(status == COLLIDE_OK || status == COLLIDE_NO_SIDE); /* a point may start on a thin tile */
    assert_int_equal(collide_test(map[is_b], map[!is_b], &query, &got), status);
    if (status == COLLIDE_OK)
        assert_int_equal(collide_hits(map[is_b], map[!is_b], &query, &hits), COLLIDE_OK);
    bool agree =
        status != COLLIDE_OK || (got.hit == want.hit && hits == want.hit && got.relation == want.relation &&
                                 got.fields == want.fields && numbers_agree(&got, &want));
    if (!agree)
        print_error("kind %d at %.17g,%.17g, move %g,%g, as %c: fields %#x and %#x, relations %d and %d\n",
                    spec.kind, spec.values[0], spec.values[1], spec.move.x, spec.move.y, is_b ? 'A' : 'B',
                    got.fields, want.fields, got.relation, want.relation);
    collide_result_free(&got);
    collide_result_free(&want);
    collide_shape_free(other);
    return agree;
}

static void a_map_answers_as_its_union(void **state) {
    (void)state;
    uint64_t seed = number_from_environment("SEED", 1), cases = number_from_environment("CASES", 60);
    int failures = 0;
    for (uint64_t i = 0; i < cases; i++) {
        rng random = rng_for_case(seed, i);
        level made = random_level(&random);
        for (int question = 0; question < 40; question++)
            if (!answers_agree(&made, &random)) {
                print_error("in case %d of SEED=%d\n", (int)i, (int)seed);
                failures++;
            }
        collide_shape_free(made.map);
        collide_shape_free(made.whole);
    }
    assert_int_equal(failures, 0);
}

static collide_shape *checkerboard(int size) {
    collide_shape *square = built(collide_spec_rect(0, 0, 1, 1)), *map;
    collide_tile *tiles = calloc((size_t)size * (size_t)size, sizeof *tiles);
    assert_non_null(tiles);
    size_t count = 0;
    for (int row = 0; row < size; row++)
        for (int column = row % 2; column < size; column += 2)
            tiles[count++].offset = (collide_vec){column, row};
    assert_int_equal(collide_shape_new_tiles(&square, 1, tiles, count, &map, NULL), COLLIDE_OK);
    collide_shape_free(square);
    free(tiles);
    return map;
}

static void a_far_way_out_is_omitted_if_it_is_optional(void **state) {
    (void)state;
    collide_shape *map = checkerboard(40), *body = built(collide_spec_rect(10, 19, 2, 2));
    collide_query query = {
        .fields = COLLIDE_FIELDS_DEFAULT, .optional = COLLIDE_FIELDS_DEFAULT, .optional_steps = 100000};
    collide_result result;
    assert_int_equal(collide_test(map, body, &query, &result), COLLIDE_OK);
    assert_int_equal(result.relation, COLLIDE_OVERLAP);
    assert_int_equal(result.fields, COLLIDE_FIELD_RECT | COLLIDE_FIELD_OMITTED);
    assert_true(result.omitted & COLLIDE_FIELD_DEPTH);
    query.optional = 0;
    assert_int_equal(collide_test(map, body, &query, &result), COLLIDE_OK);
    assert_near(result.depth, 12, 1e-9);
    collide_shape_free(map);
    collide_shape_free(body);
}

static void stuck_alone_looks_as_far_as_travel(void **state) {
    (void)state;
    const char cells[] = "####.###.......#";
    collide_tile tiles[sizeof cells];
    size_t count = 0;
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 4; column++)
            if (cells[4 * row + column] == '#')
                tiles[count++] = (collide_tile){0, {10.0 * column, 10.0 * row}};
    collide_spec wedged = collide_spec_rect(21, 5, 15, 18);
    wedged.move = (collide_vec){-29, -25};
    collide_shape *square = built(collide_spec_rect(0, 0, 10, 10)), *body = built(wedged), *map;
    assert_int_equal(collide_shape_new_tiles(&square, 1, tiles, count, &map, NULL), COLLIDE_OK);
    collide_result result;
    assert_int_equal(collide_test(map, body, &(collide_query){.fields = COLLIDE_FIELD_STUCK}, &result),
                     COLLIDE_OK);
    assert_int_equal(result.fields, COLLIDE_FIELD_STUCK);
    collide_shape_free(map);
    collide_shape_free(body);
    collide_shape_free(square);
}

static void two_maps_meet(void **state) {
    (void)state;
    collide_shape *large = checkerboard(10), *small = checkerboard(4);
    collide_result result;
    collide_query query = {.fields = COLLIDE_FIELD_AREA | COLLIDE_FIELD_CONTAINS};
    assert_int_equal(collide_test(large, small, &query, &result), COLLIDE_OK);
    assert_near(result.area, 8, 1e-9);
    assert_int_equal(result.contains, COLLIDE_CONTAINS_A);
    collide_shape_free(large);
    collide_shape_free(small);
}

static void what_needs_the_outline_is_refused(void **state) {
    (void)state;
    collide_spec falling = collide_spec_rect(0.2, -3, 0.5, 0.5);
    falling.move.y = 9;
    collide_shape *map = checkerboard(4), *mover = built(falling), *other;
    collide_storage storage;
    collide_path path;
    collide_scene *scene;
    collide_hit first;
    assert_int_equal(collide_shape_outline(map, 0, NULL, &path), COLLIDE_INVALID);
    assert_int_equal(collide_shape_new_union(NULL, &map, 1, &other, NULL), COLLIDE_INVALID);
    assert_int_equal(collide_shape_place(&storage, map, &(collide_placement){0}, &other), COLLIDE_INVALID);
    assert_int_equal(collide_shape_new_tiles(&map, 1, &(collide_tile){0}, 1, &other, NULL), COLLIDE_INVALID);
    assert_int_equal(collide_scene_new(&(collide_scene_spec){.shapes = &map, .count = 1}, &scene),
                     COLLIDE_OK);
    assert_int_equal(collide_scene_cast(scene, mover, NULL, &first), COLLIDE_INVALID);
    collide_scene_free(scene);
    collide_shape_free(map);
    collide_shape_free(mover);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_answers_as_its_union),
        cmocka_unit_test(a_far_way_out_is_omitted_if_it_is_optional),
        cmocka_unit_test(stuck_alone_looks_as_far_as_travel),
        cmocka_unit_test(two_maps_meet),
        cmocka_unit_test(what_needs_the_outline_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
