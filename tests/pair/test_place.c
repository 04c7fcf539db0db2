/* A placed shape answers as the same shape built in that place. SEED and PLACE_CASES choose the shapes. */
#include "pair/difference.h"
#include "pair/models.h"

#include "math/interval.h"
#include "pair/dispatch.h"
#include "query/query.h"

#include <inttypes.h>

enum {
    CROWD = 6
};

typedef enum travel {
    STAYS,
    MOVES,
    SPINS
} travel;

/* One shape, made both ways. It must stay in place. */
typedef struct twins {
    collide_shape *built, *placed, *original;
    collide_storage storage[2];
    Interval least_scale; /* it lies within this */
} twins;

static const collide_placement UNMOVED = {0};

/* What collide(3) promises a shape that is placed from where this one stands. */
static double least_scale_from(const collide_shape *shape) {
    Shape still = *shape;
    still.moves = false;
    return shape->is_wheel ? 0 : shape_from_time(&still, 0).scale / 4;
}

/* Whole numbers get quarter turns, which keep their ties exact. One shape in four is placed twice. */
static void twins_make(twins *made, rng *random, int kind, grain numbers, travel motion) {
    model source = {rng_for_case(rng_next(random), 0), kind, numbers};
    collide_placement placement = {.angle = numbers == GRAIN_WHOLE ? 90 * rng_int(random, -4, 4)
                                                                   : rng_real(random, -400, 400)};
    placement.angle *= !rng_one_in(random, 4);
    placement.move = random_vec(random, motion == STAYS ? 0 : 8, numbers);
    placement.spin = motion == SPINS ? rng_real(random, -120, 120) : 0;
    placement.has_motion = motion != STAYS;
    Vec offset = random_vec(random, motion == STAYS ? 3 : 8, numbers);
    made->built = model_build(source, offset, &placement);
    made->placed = made->original = model_build(source, vec(0, 0), &(collide_placement){.move = {1, 2}});
    placement.position = vec_add(collide_shape_pivot(made->original), offset);
    double least = least_scale_from(made->original);
    made->least_scale = (Interval){least, least};
    if (rng_one_in(random, 4)) {
        collide_placement detour = {.position = {2, -1}, .angle = 90, .spin = 5};
        assert_int_equal(collide_shape_place(&made->storage[1], made->original, &detour, &made->placed),
                         COLLIDE_OK);
        placement.angle -= detour.angle;
        double later = least_scale_from(made->placed); /* the first is kept to four bits */
        made->least_scale = (Interval){max2(least, later), max2(least * 17 / 16, later)};
    }
    assert_int_equal(collide_shape_place(&made->storage[0], made->placed, &placement, &made->placed),
                     COLLIDE_OK);
}

static void twins_free(twins *made, size_t count) {
    for (size_t i = 0; i < count; i++) {
        collide_shape_free(made[i].built);
        collide_shape_free(made[i].placed);
        collide_shape_free(made[i].original);
    }
}

static void assert_same(collide_result *built, collide_result *placed, uint64_t index) {
    built->scale = 4 * max2(built->scale, 8); /* each was rounded on its own way */
    const char *member = built->hit != placed->hit ? "hit" : result_difference(built, placed);
    collide_result_free(built);
    collide_result_free(placed);
    if (member)
        fail_msg("%s differs in case %" PRIu64, member, index);
}

typedef void check(rng *random, uint64_t index);

static void run_cases(check *run, uint64_t cases) {
    for (uint64_t i = 0; i < cases * number_from_environment("PLACE_CASES", 1); i++) {
        rng random = rng_for_case(number_from_environment("SEED", 1), i);
        run(&random, i);
    }
}

static void check_pair(rng *random, uint64_t index, grain numbers, travel motion, collide_fields fields) {
    twins pair[2];
    twins_make(&pair[0], random, (int)(index % MODEL_COUNT), numbers, rng_one_in(random, 3) ? motion : STAYS);
    twins_make(&pair[1], random, (int)(index / MODEL_COUNT % MODEL_COUNT), numbers, motion);
    const collide_query queries[] = {{.fields = fields}, {.fields = fields & COLLIDE_FIELDS_DEFAULT}, {0}};
    for (size_t i = 0; i < sizeof queries / sizeof *queries; i++) {
        int both = rng_int(random, 1, 3);
        const collide_shape *a = both & 1 ? pair[0].placed : pair[0].built,
                            *b = both & 2 ? pair[1].placed : pair[1].built;
        collide_result built, placed;
        bool hit;
        collide_status status = collide_test(pair[0].built, pair[1].built, &queries[i], &built);
        assert_true(status == COLLIDE_OK || status == COLLIDE_ENDLESS_SPIN);
        assert_int_equal(collide_test(a, b, &queries[i], &placed), status);
        assert_int_equal(collide_hits(a, b, &queries[i], &hit), status);
        assert_int_equal(hit, built.hit);
        assert_same(&built, &placed, index);
    }
    twins_free(pair, 2);
}

static void check_still_pair(rng *random, uint64_t index) {
    check_pair(random, index, GRAIN_REAL, STAYS, COLLIDE_FIELDS_ALL);
}

static void check_tied_pair(rng *random, uint64_t index) {
    check_pair(random, index, GRAIN_WHOLE, STAYS,
               COLLIDE_FIELD_DEPTH | COLLIDE_FIELD_DISTANCE | COLLIDE_FIELD_AREA | COLLIDE_FIELD_CONTAINS);
}

static void check_moving_pair(rng *random, uint64_t index) {
    check_pair(random, index, GRAIN_REAL, MOVES, COLLIDE_FIELDS_ALL);
}

static void check_spinning_pair(rng *random, uint64_t index) {
    check_pair(random, index, GRAIN_REAL, SPINS,
               COLLIDE_FIELD_START | COLLIDE_FIELD_T | COLLIDE_FIELD_NORMAL | COLLIDE_FIELD_POINT |
                   COLLIDE_FIELD_CLEARANCE);
}

static void assert_rect_near(collide_rect actual, collide_rect expected, double tolerance) {
    assert_vec_near(vec(actual.x, actual.y), expected.x, expected.y, tolerance);
    assert_vec_near(vec(actual.w, actual.h), expected.w, expected.h, tolerance);
}

/* Each holds the other. */
static void assert_same_points(const collide_shape *first, const collide_shape *second) {
    collide_result result;
    assert_int_equal(collide_test(first, second, &(collide_query){.fields = COLLIDE_FIELD_CONTAINS}, &result),
                     COLLIDE_OK);
    assert_int_equal(result.contains, COLLIDE_CONTAINS_BOTH);
}

static collide_shape *shape_of_outline_at(const collide_shape *shape, double t) {
    collide_path path;
    collide_shape *traced = NULL;
    assert_int_equal(collide_shape_outline(shape, t, &(collide_rect){-99, -99, 198, 198}, &path), COLLIDE_OK);
    assert_int_equal(collide_shape_new_path(NULL, &path, COLLIDE_FILL_CLOSED, &traced, NULL), COLLIDE_OK);
    collide_path_free(&path);
    return traced;
}

static void check_measures(rng *random, uint64_t index) {
    twins one;
    twins_make(&one, random, (int)(index % MODEL_COUNT), GRAIN_REAL, (travel)(index / MODEL_COUNT % 3));
    double t = rng_real(random, 0, 1), tolerance = 1e-13;
    collide_rect built, placed;
    assert_int_equal(collide_shape_bounds(one.built, &built), collide_shape_bounds(one.placed, &placed));
    assert_rect_near(placed, built, tolerance);
    double scale = collide_shape_scale(one.placed), own = collide_shape_scale(one.built);
    assert_near(scale, clamp(scale, max2(own, one.least_scale.low), max2(own, one.least_scale.high)),
                tolerance);
    assert_vec_near(collide_shape_pivot(one.placed), one.built->pivot.x, one.built->pivot.y, tolerance);
    assert_int_equal(collide_shape_is_solid(one.placed), collide_shape_is_solid(one.built));
    collide_shape_bounds_at(one.built, t, &built);
    collide_shape_bounds_at(one.placed, t, &placed);
    assert_rect_near(placed, built, tolerance);

    Shape later = shape_from_time(one.placed, t);
    collide_shape_bounds(&later, &placed);
    assert_rect_near(placed, built, tolerance);
    collide_shape_bounds_at(one.built, 1, &built);
    collide_shape_bounds_at(&later, 1, &placed);
    assert_rect_near(placed, built, tolerance);

    collide_shape *outlines[] = {shape_of_outline_at(one.built, t), shape_of_outline_at(one.placed, t)};
    assert_same_points(outlines[0], outlines[1]);
    collide_shape_free(outlines[0]);
    collide_shape_free(outlines[1]);
    twins_free(&one, 1);
}

static bool mark_hit(void *context, const collide_hit *hit) {
    *(uint64_t *)context |= UINT64_C(1) << (CROWD * hit->a + hit->b);
    return true;
}

/* Of the built shapes, and of the placed. */
typedef struct crowd {
    twins members[CROWD];
    collide_shape *shapes[2][CROWD];
} crowd;

static void crowd_make(crowd *made, rng *random, int first_kind, int last_kind, travel motion) {
    for (size_t i = 0; i < CROWD; i++) {
        twins_make(&made->members[i], random, rng_int(random, first_kind, last_kind), GRAIN_REAL, motion);
        made->shapes[0][i] = made->members[i].built;
        made->shapes[1][i] = made->members[i].placed;
    }
}

static void check_scene(rng *random, uint64_t index) {
    crowd all;
    twins mover;
    crowd_make(&all, random, 0, MODEL_COUNT - 1, index % 4 ? STAYS : MOVES);
    twins_make(&mover, random, (int)(index % MODEL_COUNT), GRAIN_REAL, MOVES);
    uint64_t pairs[2] = {0, 0}, found[2] = {0, 0};
    collide_hit firsts[2];
    collide_status statuses[2];
    for (size_t way = 0; way < 2; way++) {
        collide_scene *scene;
        const collide_shape *b = way ? mover.placed : mover.built;
        assert_int_equal(
            collide_scene_new(&(collide_scene_spec){.shapes = all.shapes[way], .count = CROWD}, &scene),
            COLLIDE_OK);
        assert_int_equal(
            collide_scene_pairs(scene, &(collide_search){.visit = mark_hit, .context = &pairs[way]}),
            COLLIDE_OK);
        assert_int_equal(
            collide_scene_find(scene, b, &(collide_search){.visit = mark_hit, .context = &found[way]}),
            COLLIDE_OK);
        collide_search search = {.query.fields = COLLIDE_FIELD_START | COLLIDE_FIELD_T | COLLIDE_FIELD_DEPTH};
        statuses[way] = collide_scene_cast(scene, b, &search, &firsts[way]);
        collide_scene_free(scene);
    }
    assert_int_equal(pairs[0], pairs[1]);
    assert_int_equal(found[0], found[1]);
    assert_int_equal(statuses[0], COLLIDE_OK);
    assert_int_equal(statuses[1], COLLIDE_OK);
    assert_same(&firsts[0].result, &firsts[1].result, index);
    twins_free(all.members, CROWD);
    twins_free(&mover, 1);
}

static void check_union(rng *random, uint64_t index) {
    (void)index;
    crowd all;
    crowd_make(&all, random, KIND_RECT, MODEL_COUNT - 1, STAYS);
    collide_shape *wholes[2];
    for (size_t way = 0; way < 2; way++)
        assert_int_equal(collide_shape_new_union(NULL, all.shapes[way], CROWD, &wholes[way], NULL),
                         COLLIDE_OK);
    twins_free(all.members, CROWD);
    assert_same_points(wholes[0], wholes[1]);
    collide_shape_free(wholes[0]);
    collide_shape_free(wholes[1]);
}

/* The point kernel takes another way through a tree in ring order, and through one that is not. */
static void check_points(rng *random, uint64_t index) {
    twins one;
    twins_make(&one, random, MODEL_ARC + (int)(index % (MODEL_COUNT - MODEL_ARC)),
               index % 3 ? GRAIN_REAL : GRAIN_WHOLE, STAYS);
    int answered = 0;
    for (int i = 0; i < 40; i++) {
        Vec at = random_vec(random, 5, i % 2 ? GRAIN_REAL : GRAIN_WHOLE);
        Shape point = shape_of_capsule(at, at, 0);
        collide_result quick, general;
        if (!pair_closed_form(one.placed, &point, 0, &quick))
            continue;
        answered++;
        assert_int_equal(query_still(one.built, &point, 0, (Budget[]){budget_start()}, &general), COLLIDE_OK);
        assert_int_equal(quick.relation, general.relation);
    }
    assert_true(answered >= 20);
    twins_free(&one, 1);
}

/* Polygons of up to 60 corners, which the figures of test_kernels.c never have. */
static void check_convex_kernels(rng *random, uint64_t index) {
    static const int OTHERS[] = {KIND_CIRCLE, KIND_SEGMENT, KIND_TURNED_RECT, KIND_CAPSULE, MODEL_CONVEX};
    twins pair[2];
    twins_make(&pair[index % 2], random, MODEL_CONVEX, GRAIN_REAL, STAYS);
    twins_make(&pair[!(index % 2)], random, OTHERS[index % 5], GRAIN_REAL, STAYS);
    collide_result quick = {0}, general = {0};
    if (pair_closed_form(pair[0].placed, pair[1].placed, COLLIDE_FIELDS_DEFAULT, &quick)) {
        assert_int_equal(query_still(pair[0].built, pair[1].built, COLLIDE_FIELDS_DEFAULT,
                                     (Budget[]){budget_start()}, &general),
                         COLLIDE_OK);
        assert_same(&quick, &general, index);
    }
    twins_free(pair, 2);
}

/* Its vertices round to one point there. */
static void check_vanishing(rng *random, uint64_t index) {
    collide_shape *original = model_build((model){*random, (int)(index % MODEL_COUNT), GRAIN_REAL}, vec(0, 0),
                                          &UNMOVED),
                  *speck;
    collide_storage storage;
    collide_placement far = {
        .position = {1e15, 1e15}, .angle = rng_real(random, 0, 360), .move = {0, index % 3 ? 0 : 1e9}};
    assert_int_equal(collide_shape_place(&storage, original, &far, &speck), COLLIDE_OK);
    figure around = figure_of(collide_spec_ellipse(1e15, 1e15, 1e6, 2e6));
    collide_shape *holder = figure_build(&around);
    collide_result result;
    assert_int_equal(collide_test(holder, speck, NULL, &result), COLLIDE_OK);
    assert_int_equal(result.relation, COLLIDE_OVERLAP);
    if (!shape_is_endless(speck))
        assert_near(result.depth, 1e6, COLLIDE_BAND * result.scale);
    collide_shape_free(holder);
    collide_shape_free(original);
}

#define SEEDED_TEST(name, run, cases)                                                                        \
    static void name(void **state) {                                                                         \
        (void)state;                                                                                         \
        run_cases(run, cases);                                                                               \
    }

enum {
    ALL_PAIRS = MODEL_COUNT * MODEL_COUNT
};

SEEDED_TEST(still_pairs, check_still_pair, ALL_PAIRS)
SEEDED_TEST(pairs_with_ties, check_tied_pair, ALL_PAIRS)
SEEDED_TEST(moving_pairs, check_moving_pair, ALL_PAIRS)
SEEDED_TEST(spinning_pairs, check_spinning_pair, ALL_PAIRS)
SEEDED_TEST(bounds_and_outlines, check_measures, 600)
SEEDED_TEST(scenes_and_casts, check_scene, 100)
SEEDED_TEST(convex_kernels, check_convex_kernels, 1000)
SEEDED_TEST(shapes_far_smaller_than_the_band, check_vanishing, 100)
SEEDED_TEST(parts_of_unions, check_union, 50)
SEEDED_TEST(points_in_stored_outlines, check_points, 600)

static void a_bad_placement_is_refused(void **state) {
    (void)state;
    const struct {
        collide_placement placement;
        collide_status status;
    } refusals[] = {
        {{.position = {0, NAN}}, COLLIDE_INVALID}, {{.angle = NAN}, COLLIDE_INVALID},
        {{.move = {NAN, 0}}, COLLIDE_INVALID},     {{.spin = NAN}, COLLIDE_INVALID},
        {{.reserved[0] = 1}, COLLIDE_INVALID},     {{.position = {-2e15, 0}}, COLLIDE_LIMIT},
        {{.angle = INFINITY}, COLLIDE_LIMIT},      {{.move = {0, 2e15}}, COLLIDE_LIMIT},
        {{.spin = -36001}, COLLIDE_LIMIT},
    };
    collide_spec spec = collide_spec_circle(0, 0, 1);
    collide_storage home, storage;
    collide_shape *ball, *placed;
    assert_int_equal(collide_shape_init(&home, &spec, &ball, NULL), COLLIDE_OK);
    for (size_t i = 0; i < sizeof refusals / sizeof *refusals; i++) {
        placed = ball;
        assert_int_equal(collide_shape_place(&storage, ball, &refusals[i].placement, &placed),
                         refusals[i].status);
        assert_null(placed);
    }
    assert_int_equal(collide_shape_place(&home, ball, &UNMOVED, &placed), COLLIDE_INVALID);
    assert_int_equal(collide_shape_place(NULL, ball, &UNMOVED, &placed), COLLIDE_INVALID);
    assert_int_equal(collide_shape_place(&storage, NULL, &UNMOVED, &placed), COLLIDE_INVALID);
    assert_int_equal(collide_shape_place(&storage, ball, NULL, &placed), COLLIDE_INVALID);
    assert_int_equal(collide_shape_place(&storage, ball, &UNMOVED, NULL), COLLIDE_INVALID);
}

/* Its vertices were rounded a million away, so it would miss the floor by far more than a band of its own. */
static void a_shape_from_far_away_keeps_a_wider_band(void **state) {
    (void)state;
    const Vec points[] = {
        {1e6 + 0.1, 1e6 + 0.1}, {1e6 + 0.7, 1e6 + 0.1}, {1e6 + 0.4, 1e6 + 0.3}, {1e6 + 0.4, 1e6 + 0.7}};
    figure dart = figure_of(collide_spec_polygon(points, 4)),
           ground = figure_of(collide_spec_box(-1, -1, 1, 0));
    collide_shape *far = figure_build(&dart), *floor = figure_build(&ground), *placed;
    collide_storage storage;
    assert_int_equal(collide_shape_place(&storage, far, &(collide_placement){.position = {0, 0.3}}, &placed),
                     COLLIDE_OK);
    collide_result result;
    assert_int_equal(collide_test(floor, placed, NULL, &result), COLLIDE_OK);
    assert_int_equal(result.relation, COLLIDE_TOUCH);
    collide_shape_free(far);
    collide_shape_free(floor);
}

static void no_chain_of_placings_narrows_the_band(void **state) {
    (void)state;
    const Vec corners[] = {{1e6, 0}, {1e6 - 1, 0}, {1e6, 1}};
    collide_spec specs[] = {collide_spec_polygon(corners, 3), collide_spec_box(1e6 - 1, 0, 1e6, 1),
                            collide_spec_segment(1e6, 0, 1e6, 1), collide_spec_line(1e6, 0, 1e6, 1),
                            collide_spec_point(1e6, 0)};
    for (size_t i = 0; i < sizeof specs / sizeof *specs; i++) {
        figure source = figure_of(specs[i]);
        source.spec.has_pivot = true;
        source.spec.pivot = vec(1e6 - 0.5, 0);
        collide_shape *built = figure_build(&source), *placed = built;
        collide_storage storage[2];
        for (int step = 0; step < 20; step++) {
            collide_placement nearer = {.position = {1e5 / (1 << step), 0}};
            assert_int_equal(collide_shape_place(&storage[step % 2], placed, &nearer, &placed), COLLIDE_OK);
            assert_near(collide_shape_scale(placed), step == 0 ? 250000 : 253952, 0);
        }
        collide_shape_free(built);
    }
}

/* Two spirals that cross in thousands of places, and a small shape that comes to lie on the origin. */
static void cases_of_other_seeds(void **state) {
    (void)state;
    rng random = rng_for_case(14, 525);
    check_moving_pair(&random, 525);
    for (uint64_t i = 0; i < 600; i++) {
        random = rng_for_case(13, i);
        check_measures(&random, i);
    }
}

static collide_relation relation_when_placed(const collide_shape *shape, Vec position, collide_spec other) {
    collide_storage storage[2];
    collide_shape *placed, *second;
    assert_int_equal(
        collide_shape_place(&storage[0], shape, &(collide_placement){.position = position}, &placed),
        COLLIDE_OK);
    assert_int_equal(collide_shape_init(&storage[1], &other, &second, NULL), COLLIDE_OK);
    collide_result result;
    assert_int_equal(collide_test(placed, second, &(collide_query){0}, &result), COLLIDE_OK);
    return result.relation;
}

static void distance_makes_no_gap_beside_a_plain_shape(void **state) {
    (void)state;
    const collide_spec wall = collide_spec_rect(0.3, 0, 1, 1);
    const collide_spec abutting[] = {collide_spec_rect(0.1, 0, 0.2, 1), collide_spec_circle(0.2, 0.5, 0.1),
                                     collide_spec_segment(0.3, 0, 0.3, 1)};
    for (size_t i = 0; i < sizeof abutting / sizeof *abutting; i++) {
        figure hinged = figure_of(abutting[i]), far = figure_moved(hinged, vec(1e5, 0));
        hinged.spec.has_pivot = true;
        hinged.spec.pivot = vec(1e5, 0);
        collide_shape *shapes[] = {figure_build(&hinged), figure_build(&far)};
        assert_int_equal(relation_when_placed(shapes[0], hinged.spec.pivot, wall), COLLIDE_TOUCH);
        assert_int_equal(relation_when_placed(shapes[1], vec(i < 2 ? 0.2 : 0.3, 0.5), wall), COLLIDE_TOUCH);
        collide_shape_free(shapes[0]);
        collide_shape_free(shapes[1]);
    }
}

/* A point runs along the x axis, through the place where the two parts meet. */
static void joints_hold_far_from_where_they_were_built(void **state) {
    (void)state;
    const collide_spec joined[][2] = {
        {collide_spec_rect(-1, -1, 2, 1), collide_spec_segment(0, 0, 0, 1)},
        {collide_spec_rect(-1, -1, 1, 1), collide_spec_rect(0, 0, 1, 1)},
        {collide_spec_circle(0, -1, 1), collide_spec_circle(0, 1, 1)},
        {collide_spec_sector(0, 0, 1, 89, 91), collide_spec_sector(0, 0, 1, 269, 270)},
        {collide_spec_rect(-1, -1e-6, 2, 1e-6), collide_spec_arc(1, 0, 1, 90, 180)},
    };
    const collide_spec about_joint = {.kind = COLLIDE_UNION, .has_pivot = true};
    for (size_t i = 0; i < sizeof joined / sizeof *joined; i++) {
        collide_storage storage[2];
        collide_shape *parts[2], *whole;
        for (size_t side = 0; side < 2; side++)
            assert_int_equal(collide_shape_init(&storage[side], &joined[i][side], &parts[side], NULL),
                             COLLIDE_OK);
        assert_int_equal(collide_shape_new_union(&about_joint, parts, 2, &whole, NULL), COLLIDE_OK);
        for (int power = 0; power <= 11; power++) {
            double x = pow(10, power);
            collide_spec runner = collide_spec_point(x - 2, 0);
            runner.move.x = 4;
            assert_int_equal(relation_when_placed(whole, vec(x, 0), runner), COLLIDE_OVERLAP);
        }
        collide_shape_free(whole);
        collide_shape_free(parts[0]);
        collide_shape_free(parts[1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(still_pairs),
        cmocka_unit_test(pairs_with_ties),
        cmocka_unit_test(moving_pairs),
        cmocka_unit_test(spinning_pairs),
        cmocka_unit_test(bounds_and_outlines),
        cmocka_unit_test(scenes_and_casts),
        cmocka_unit_test(convex_kernels),
        cmocka_unit_test(shapes_far_smaller_than_the_band),
        cmocka_unit_test(parts_of_unions),
        cmocka_unit_test(points_in_stored_outlines),
        cmocka_unit_test(distance_makes_no_gap_beside_a_plain_shape),
        cmocka_unit_test(joints_hold_far_from_where_they_were_built),
        cmocka_unit_test(a_bad_placement_is_refused),
        cmocka_unit_test(a_shape_from_far_away_keeps_a_wider_band),
        cmocka_unit_test(no_chain_of_placings_narrows_the_band),
        cmocka_unit_test(cases_of_other_seeds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
