/* Every answer of a kernel is the general path's. SEED and KERNEL_CASES choose the pairs. */
#include "support/testing.h"

#include "pair/difference.h"
#include "pair/disc_shortcut.h"
#include "pair/dispatch.h"
#include "pair/route.h"
#include "query/query.h"
#include "shape/outline.h"
#include "support/generate.h"

static const collide_fields ASKED[] = {
    0,
    COLLIDE_FIELDS_DEFAULT,
    COLLIDE_FIELD_NORMAL | COLLIDE_FIELD_DEPTH | COLLIDE_FIELD_POINT | COLLIDE_FIELD_T,
    COLLIDE_FIELD_RECT | COLLIDE_FIELD_DISTANCE | COLLIDE_FIELD_START,
    COLLIDE_FIELD_AREA | COLLIDE_FIELD_IOU,
    COLLIDE_FIELD_SLIDE,
    COLLIDE_FIELD_CLOSEST,
};

typedef struct score {
    collide_fields left_out;
    size_t asked, answered, differing;
} score;

static void compare(const figure *first, const figure *second, score *total) {
    Shape *a = figure_build(first), *b = figure_build(second);
    for (size_t i = 0; i < sizeof ASKED / sizeof *ASKED; i++) {
        collide_result quick = {0}, general = {0};
        collide_fields wanted = ASKED[i] & ~total->left_out;
        total->asked++;
        if (!pair_closed_form(a, b, wanted, &quick))
            continue;
        total->answered++;
        collide_status status = (a->moves || b->moves ? query_sweep : query_still)(
            a, b, wanted, (Budget[]){budget_start()}, &general);
        const char *member = status == COLLIDE_OK ? result_difference(&quick, &general) : "the status";
        if (!member)
            continue;
        if (total->differing++ < 20) {
            fprintf(stderr, "%s differs with fields %#x: ", member, wanted);
            figure_print_command(stderr, first, second);
        }
        break;
    }
    collide_shape_free(a);
    collide_shape_free(b);
}

static bool has_kernels(const figure *source) {
    Shape *shape = figure_build(source);
    bool convex = shape_is_endless(shape) || is_hull(shape) || family_of(shape) == ELLIPSE;
    collide_shape_free(shape);
    return convex;
}

static figure random_convex_figure(rng *random, grain numbers, bool moving) {
    for (;;) {
        figure_kind kind = (figure_kind)rng_int(random, 0, moving ? KIND_POLYLINE : KIND_ELLIPSE);
        figure made = random_figure(random, kind, numbers);
        if (has_kernels(&made))
            return made;
    }
}

/* Tenths and a far origin put rounding into contacts that are exact in whole numbers. */
static void retype(rng *random, figure *a, figure *b) {
    static const double FACTORS[] = {1, 1, 0.1, 0.1, 1e-6, 1e6};
    double factor = FACTORS[rng_int(random, 0, 5)];
    Vec shift = vec_scale(vec(700, -300), rng_one_in(random, 4) ? factor : 0);
    *a = figure_moved(figure_scaled(*a, factor), shift);
    *b = figure_moved(figure_scaled(*b, factor), shift);
}

static void compare_random_pairs(grain numbers, bool moving) {
    uint64_t seed = number_from_environment("SEED", 1), cases = number_from_environment("KERNEL_CASES", 5000);
    score total = {0};
    for (uint64_t i = 0; i < cases; i++) {
        rng random = rng_for_case(seed, i);
        figure a = random_convex_figure(&random, numbers, moving);
        figure b = random_convex_figure(&random, numbers, moving);
        if (moving) {
            b = figure_moved(b, random_vec(&random, 5, numbers));
            b.spec.move = random_vec(&random, 8, numbers);
            b.spec.has_motion = true;
            a.spec.move = random_vec(&random, rng_one_in(&random, 3) ? 3 : 0, numbers);
        }
        retype(&random, &a, &b);
        compare(&a, &b, &total);
    }
    assert_int_equal(total.differing, 0);
    assert_true(total.answered > total.asked * 2 / 3);
}

static void still_pairs_of_random_numbers(void **state) {
    (void)state;
    compare_random_pairs(GRAIN_REAL, false);
}

static void still_pairs_of_whole_numbers(void **state) {
    (void)state;
    compare_random_pairs(GRAIN_WHOLE, false);
}

static void sweeps_of_random_numbers(void **state) {
    (void)state;
    compare_random_pairs(GRAIN_REAL, true);
}

static void sweeps_of_whole_numbers(void **state) {
    (void)state;
    compare_random_pairs(GRAIN_WHOLE, true);
}

static void spins(void **state) {
    (void)state;
    uint64_t seed = number_from_environment("SEED", 1), cases = number_from_environment("KERNEL_CASES", 5000);
    score total = {.left_out = FIELDS_OF_AREA | COLLIDE_FIELD_CLOSEST};
    for (uint64_t i = 0; i < cases / 5; i++) {
        rng random = rng_for_case(seed, i);
        grain numbers = i % 2 ? GRAIN_WHOLE : GRAIN_REAL;
        figure pair[2];
        for (int side = 0; side < 2; side++) {
            do
                pair[side] = random_convex_figure(&random, numbers, true);
            while (pair[side].spec.kind == COLLIDE_RAY || pair[side].spec.kind == COLLIDE_LINE);
            pair[side] = figure_moved(pair[side], random_vec(&random, 3, numbers));
            pair[side].spec.move = random_vec(&random, rng_one_in(&random, 2) ? 6 : 0, numbers);
            if (i % 3 != (uint64_t)side) {
                pair[side].spec.spin = random_spin(&random, numbers);
                pair[side].spec.spin /= rng_one_in(&random, 2) ? 1 : 8;
            }
        }
        retype(&random, &pair[0], &pair[1]);
        compare(&pair[0], &pair[1], &total);
    }
    assert_int_equal(total.differing, 0);
    assert_true(total.answered > total.asked * 2 / 3);
}

/* The other tests hold the route's kernels to the general path. */
static void the_disc_shortcut_gives_the_answer_of_the_route(void **state) {
    (void)state;
    const collide_fields wanted = FIELDS_OF_CONTACT | COLLIDE_FIELD_DEPTH;
    uint64_t seed = number_from_environment("SEED", 1), cases = number_from_environment("KERNEL_CASES", 5000);
    size_t polygons = 0, discs = 0;
    for (uint64_t i = 0; i < cases; i++) {
        rng random = rng_for_case(seed, i);
        grain numbers = i % 2 ? GRAIN_WHOLE : GRAIN_REAL;
        figure first = random_convex_figure(&random, numbers, true);
        figure second = random_figure(&random, rng_one_in(&random, 4) ? KIND_POINT : KIND_CIRCLE, numbers);
        second.spec.has_motion = rng_one_in(&random, 10);
        retype(&random, &first, &second);
        Shape *a = figure_build(&first), *b = figure_build(&second);
        collide_fields fields = wanted | (rng_one_in(&random, 2) ? COLLIDE_FIELD_DISTANCE : 0U);
        collide_result quick = {0}, routed = {0};
        if (disc_shortcut(a, b, fields, &quick)) {
            assert_false(b->moves);
            Budget budget = budget_start();
            assert_int_equal(pair_answer(a, b, fields, &budget, &routed), COLLIDE_OK);
            assert_int_equal(quick.hit, routed.relation == COLLIDE_OVERLAP);
            routed.hit = quick.hit;
            assert_null(result_difference(&quick, &routed));
            polygons += a->form == FORM_CONVEX;
            discs += a->form != FORM_CONVEX;
        }
        collide_shape_free(a);
        collide_shape_free(b);
    }
    assert_true(polygons > cases / 100 && discs > cases / 10);
}

static void thin_and_tiny_ellipses(void **state) {
    (void)state;
    uint64_t seed = number_from_environment("SEED", 1), cases = number_from_environment("KERNEL_CASES", 5000);
    score total = {.left_out = COLLIDE_FIELD_POINT}; /* the band leaves it free to slip along a tangent */
    for (uint64_t i = 0; i < cases / 5; i++) {
        rng random = rng_for_case(seed, i);
        figure pair[2];
        for (int side = 0; side < 2; side++) {
            pair[side] = random_figure(&random, KIND_ELLIPSE, GRAIN_REAL);
            for (int axis = 2; axis < 4; axis++)
                if (rng_one_in(&random, 4))
                    pair[side].spec.values[axis] *= pow(10, -rng_real(&random, 1, 10));
        }
        compare(&pair[0], &pair[1], &total);
    }
    assert_int_equal(total.differing, 0);
    assert_true(total.answered > total.asked / 3);
}

/* Most of the points lie within a few bands of a vertex's x or y, where the ray is hardest to count. */
static void points_against_polygons_and_polylines(void **state) {
    (void)state;
    uint64_t seed = number_from_environment("SEED", 1), cases = number_from_environment("KERNEL_CASES", 5000);
    score total = {.left_out = ~(collide_fields)FIELDS_OF_AREA};
    for (uint64_t i = 0; i < cases; i++) {
        rng random = rng_for_case(seed, i);
        figure pair[2];
        grain numbers = rng_one_in(&random, 4) ? GRAIN_REAL : GRAIN_WHOLE;
        pair[i % 2] = random_figure(&random, rng_one_in(&random, 5) ? KIND_POLYLINE : KIND_POLYGON, numbers);
        double x = rng_nudged(&random, -3, 3);
        pair[!(i % 2)] = figure_of(collide_spec_point(x, rng_nudged(&random, -3, 3)));
        retype(&random, &pair[0], &pair[1]);
        if (!has_kernels(&pair[i % 2])) /* a convex one goes to other kernels */
            compare(&pair[0], &pair[1], &total);
    }
    assert_int_equal(total.differing, 0);
    assert_true(total.answered > total.asked * 2 / 3);
}

/* A comb with an island has many vertices on the lines of its raster, and the points lie near those. */
static void points_against_a_large_outline(void **state) {
    (void)state;
    enum {
        TEETH = 128
    };
    rng random = rng_for_case(number_from_environment("SEED", 1), 0);
    Vec shell[2 * TEETH + 2] = {{64, 0}, {0, 0}}, hole[] = {{3, 2}, {60.5, 2.5}, {31, 9}};
    for (int i = 0; i < 2 * TEETH; i++)
        shell[i + 2] =
            vec(64.0 * i / (2 * TEETH - 1), i % 64 ? 20 + i / 4 % 8 * 0.5 + rng_int(&random, 0, 1) : 64);
    collide_spec spec = collide_spec_polygon(shell, 2 * TEETH + 2);
    spec.holes = &(collide_ring){hole, 3};
    spec.hole_count = 1;
    Shape *comb;
    assert_int_equal(collide_shape_new(&spec, &comb, NULL), COLLIDE_OK);
    size_t told[2] = {0, 0};
    for (uint64_t i = 0; i < number_from_environment("KERNEL_CASES", 5000); i++) {
        Vec at = vec(rng_nudged(&random, 0, 128) / 2, 0);
        at.y = rng_nudged(&random, 0, 128) / 2;
        Shape point = shape_of_capsule(at, at, 0);
        collide_result general;
        bool is_inside;
        if (!raster_tells(comb->as.poly.outline->raster, at, CLEAR_BANDS * pair_band(comb, &point),
                          &is_inside))
            continue;
        told[is_inside]++;
        assert_int_equal(query_still(comb, &point, 0, (Budget[]){budget_start()}, &general), COLLIDE_OK);
        assert_int_equal(general.relation, is_inside ? COLLIDE_OVERLAP : COLLIDE_APART);
    }
    assert_true(told[0] > 100 && told[1] > 100);
    collide_shape_free(comb);
}

static void turns_are_those_of_libm(void **state) {
    (void)state;
    for (int i = -4500; i <= 4500; i++) {
        double radians = i / 100.0 * (PI / 180);
        assert_vec_near(turn_of_small_angle(radians), cos(radians), sin(radians), 0x1p-53);
    }
}

/* The value is from a root found with 50 digits. */
static void a_needle_rests_beside_the_tip_of_an_ellipse(void **state) {
    (void)state;
    figure round = figure_of(collide_spec_ellipse(0.39216338249386018, -2.7196469193026358,
                                                  2.6072281319763499, 3.0976619407248513));
    figure needle = figure_of(collide_spec_ellipse(-0.75305879551007404, -2.9046032805622004,
                                                   4.1393364851967426e-05, 2.7856539115958578));
    collide_result result;
    assert_int_equal(figure_test(&round, &needle, COLLIDE_FIELD_POINT, &result), COLLIDE_OK);
    assert_vec_near(result.point, -2.215064749480691, -2.71965055836011, 1e-13);
}

static double nudge(rng *random) {
    double size = pow(10, rng_real(random, -11, -5));
    return size * rng_int(random, -1, 1);
}

static double signed_gap(const collide_result *result) {
    return result->relation == COLLIDE_APART ? result->distance : -result->depth;
}

/* Nudged whole numbers have faces that are almost parallel and corners that are almost on corners. Of the
 * answer, only the gap is stable there. */
static void near_ties_keep_the_gap(void **state) {
    (void)state;
    const collide_fields wanted = COLLIDE_FIELD_DEPTH | COLLIDE_FIELD_DISTANCE;
    uint64_t seed = number_from_environment("SEED", 1),
             cases = number_from_environment("KERNEL_CASES", 30000);
    for (uint64_t i = 0; i < cases; i++) {
        rng random = rng_for_case(seed, i);
        figure first = random_convex_figure(&random, GRAIN_WHOLE, true);
        figure second = random_convex_figure(&random, GRAIN_WHOLE, true);
        Vec shift = vec(nudge(&random), 0);
        shift.y = nudge(&random);
        second = figure_moved(second, shift);
        second.spec.angle += 10 * nudge(&random);
        Shape *a = figure_build(&first), *b = figure_build(&second);
        collide_result quick = {0}, general = {0};
        if (pair_closed_form(a, b, wanted, &quick) &&
            (query_still(a, b, wanted, (Budget[]){budget_start()}, &general) != COLLIDE_OK ||
             !is_near(signed_gap(&quick), signed_gap(&general), 2 * COLLIDE_BAND * quick.scale))) {
            figure_print_command(stderr, &first, &second);
            fail_msg("the gap is %.17g, but %.17g by the general path", signed_gap(&quick),
                     signed_gap(&general));
        }
        collide_shape_free(a);
        collide_shape_free(b);
    }
}

static void an_edge_is_nearer_than_the_corner_of_a_tied_face(void **state) {
    (void)state;
    const Vec points[] = {{-1e-6, 0}, {3, 2e-6}, {0, 2}};
    figure box = figure_of(collide_spec_box(0, -1, 2, 0)), wedge = figure_of(collide_spec_polygon(points, 3));
    collide_result result;
    assert_int_equal(figure_test(&box, &wedge, COLLIDE_FIELD_DISTANCE, &result), COLLIDE_OK);
    assert_int_equal(result.relation, COLLIDE_TOUCH);
}

/* Each frame of a game asks these, so they must not fall to the general path. */
static void boxes_on_a_floor_have_a_closed_form(void **state) {
    (void)state;
    const struct {
        Vec corner, move;
        collide_relation relation;
        double t;
    } frames[] = {
        {{0.25, 1}, {3, 0}, COLLIDE_TOUCH, 0},      /* slides */
        {{0.25, 1}, {3, -1}, COLLIDE_OVERLAP, 0},   /* is pulled down */
        {{0.25, 3}, {0, -4}, COLLIDE_OVERLAP, 0.5}, /* lands */
        {{-2, 1}, {4, 0}, COLLIDE_TOUCH, 0.25},     /* comes from the tile before */
    };
    for (size_t i = 0; i < sizeof frames / sizeof *frames; i++) {
        figure tile = figure_of(collide_spec_rect(0, 0, 1, 1)), box = figure_moved(tile, frames[i].corner);
        box.spec.move = frames[i].move;
        Shape *a = figure_build(&tile), *b = figure_build(&box);
        collide_result result;
        assert_true(pair_closed_form(a, b, COLLIDE_FIELDS_DEFAULT, &result));
        assert_int_equal(result.relation, frames[i].relation);
        assert_near(result.t, frames[i].t, 0);
        assert_vec_near(result.normal, 0, 1, 0);
        collide_shape_free(a);
        collide_shape_free(b);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(still_pairs_of_random_numbers),
        cmocka_unit_test(still_pairs_of_whole_numbers),
        cmocka_unit_test(sweeps_of_random_numbers),
        cmocka_unit_test(sweeps_of_whole_numbers),
        cmocka_unit_test(spins),
        cmocka_unit_test(the_disc_shortcut_gives_the_answer_of_the_route),
        cmocka_unit_test(thin_and_tiny_ellipses),
        cmocka_unit_test(points_against_polygons_and_polylines),
        cmocka_unit_test(points_against_a_large_outline),
        cmocka_unit_test(turns_are_those_of_libm),
        cmocka_unit_test(a_needle_rests_beside_the_tip_of_an_ellipse),
        cmocka_unit_test(near_ties_keep_the_gap),
        cmocka_unit_test(an_edge_is_nearer_than_the_corner_of_a_tied_face),
        cmocka_unit_test(boxes_on_a_floor_have_a_closed_form),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
