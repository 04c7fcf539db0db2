/* The least gap on the way: against closed forms, and against the still distance at many times. */
#include "query/clearance.h"
#include "support/pairing.h"
#include "support/testing.h"

#include <string.h>

enum {
    SAMPLES = 96
};

static double clearance_of(figure a, figure b, int64_t most_steps) {
    collide_shape *first = figure_build(&a), *second = figure_build(&b);
    Budget budget = {.steps_left = most_steps};
    double gap = clearance(first, second, &budget);
    collide_shape_free(first);
    collide_shape_free(second);
    assert_of_pair(budget_ok(&budget), "the clearance takes too many steps", &a, &b);
    return gap;
}

static figure moving(collide_spec spec, double x, double y) {
    spec.move = vec(x, y);
    return figure_of(spec);
}

static figure spinning(collide_spec spec, double degrees, Vec pivot) {
    spec.spin = degrees;
    spec.pivot = pivot;
    spec.has_pivot = true;
    return figure_of(spec);
}

static void straight_moves_are_exact(void **state) {
    (void)state;
    figure ball = figure_of(collide_spec_circle(0, 0, 1)), box = figure_of(collide_spec_rect(0, 0, 2, 2));
    figure floor = figure_of(collide_spec_line(0, 0, 1, 0)), ray = figure_of(collide_spec_ray(0, 0, 0, -1));
    const struct {
        figure a, b;
        double gap;
    } cases[] = {
        {ball, moving(collide_spec_circle(-9, 5, 2), 20, 0), 2},
        {ball, moving(collide_spec_circle(-9, 4, 2), 6, 0), 2}, /* it stops short */
        {ball, moving(collide_spec_circle(3, 4, 2), 6, 0), 2},  /* it leaves */
        {ball, moving(collide_spec_ellipse(-9, 5, 3, 2), 20, 0), 2},
        {box, moving(collide_spec_point(0, 6), 6, -6), sqrt(2)},
        {box, moving(collide_spec_rect(-5, 2.5, 1, 1), 20, 0), 0.5},
        {floor, moving(collide_spec_circle(1e3, 9, 1), -5e3, -5), 3},
        {floor, moving(collide_spec_line(0, 7, 1, 7), 40, -5), 2},
        {ray, moving(collide_spec_ray(-8, 3, 0, 1), 20, 0), 3},
        {ray, moving(collide_spec_ray(8, 3, 1, 1), -20, 0), 3},
        {moving(collide_spec_point(0, 0), 7, 7), moving(collide_spec_point(3, 4), 7, 7), 5},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_near(clearance_of(cases[i].a, cases[i].b, 10000), cases[i].gap, 1e-12);
        assert_near(clearance_of(cases[i].b, cases[i].a, 10000), cases[i].gap, 1e-12);
    }
}

static void spins_meet_closed_forms(void **state) {
    (void)state;
    figure floor = figure_of(collide_spec_line(0, -6, 1, -6));
    Vec origin = {0, 0};
    const struct {
        figure a, b;
        double gap;
    } cases[] = {
        {floor, spinning(collide_spec_rect(-3, -4, 6, 8), 100, origin), 1},
        {floor, spinning(collide_spec_rect(-3, -4, 6, 8), 36000, origin), 1},
        {floor, spinning(collide_spec_ellipse(0, 0, 4, 1), 170, origin), 2},
        {floor, spinning(collide_spec_segment(0, 0, 4, 0), -30, origin), 4},
        {figure_of(collide_spec_circle(0, 9, 2)), spinning(collide_spec_ray(0, 0, 1, 0), 60, origin), 2.5},
        {figure_of(collide_spec_point(0, 0)), spinning(collide_spec_line(0, 3, 1, 3), 720, origin), 3},
        {figure_of(collide_spec_circle(0, 0, 1)), spinning(collide_spec_point(5, 0), 36000, origin), 4},
        {spinning(collide_spec_segment(0, 0, 0, 2), -180, origin),
         spinning(collide_spec_segment(7, 0, 7, 2), 180, vec(7, 0)), 3},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_near(clearance_of(cases[i].a, cases[i].b, 1000000), cases[i].gap, 2e-9);
        assert_near(clearance_of(cases[i].b, cases[i].a, 1000000), cases[i].gap, 2e-9);
    }
}

static collide_shape *path_of(const char *data, double spin, Vec move) {
    collide_spec spec = {.kind = COLLIDE_PATH, .spin = spin, .move = move, .has_pivot = true};
    collide_path path;
    collide_shape *shape;
    assert_int_equal(collide_path_parse(data, strlen(data), &path, NULL), COLLIDE_OK);
    assert_int_equal(collide_shape_new_path(&spec, &path, COLLIDE_FILL_CLOSED, &shape, NULL), COLLIDE_OK);
    collide_path_free(&path);
    return shape;
}

/* The gap is the same for long, which must not take an interval for every moment. */
static void wheels_keep_their_gap(void **state) {
    (void)state;
    const char *wheel = "M0 0 L4 0 A4 4 0 1 1 0 -4 Z", *housing = "M7 0 A7 7 0 1 1 0 -7";
    const struct {
        const char *still, *turning;
        double roll, gap;
    } cases[] = {
        {"M-20 5 H20", wheel, 0, 1},           {"M-20 5 H20", wheel, 10, 1},
        {"M9 0 A2 2 0 1 1 7 -2", wheel, 0, 1}, {housing, wheel, 0, 3},
        {housing, "M-3 -4 H3 V4 H-3 Z", 0, 2}, {"M1 1 H3 V4 H1 Z", housing, 0, 2},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        collide_shape *a = path_of(cases[i].still, 0, vec(0, 0));
        collide_shape *b = path_of(cases[i].turning, 1000, vec(cases[i].roll, 0));
        Budget budget = {.steps_left = 200000};
        double gap = clearance(a, b, &budget);
        assert_int_equal(budget.status, COLLIDE_OK);
        assert_near(gap, cases[i].gap, 2e-9);
        collide_shape_free(a);
        collide_shape_free(b);
    }
}

static double gap_at(const pairing *pair, double t) {
    figure a = figure_at_time(pair->a, t), b = figure_at_time(pair->b, t);
    collide_result result = answer_of_pair(&a, &b, COLLIDE_FIELD_DISTANCE);
    return result.relation == COLLIDE_APART ? result.distance : 0;
}

/* By golden section. */
static double least_gap_between(const pairing *pair, double from, double to) {
    const double share = 0.5 * (3 - sqrt(5));
    double t = from + share * (to - from), least = gap_at(pair, t);
    for (int i = 0; i < 56; i++) {
        double other = t + share * (to - t > t - from ? to - t : from - t), gap = gap_at(pair, other);
        double worse = gap < least ? t : other;
        t = gap < least ? other : t;
        least = min2(least, gap);
        *(worse < t ? &from : &to) = worse;
    }
    return least;
}

/* Every dip among the samples is followed to its bottom. */
static double sampled_clearance(const pairing *pair, int samples) {
    double before = INFINITY, here = gap_at(pair, 0), least = here;
    for (int i = 0; i <= samples; i++) {
        double after = i < samples ? gap_at(pair, (i + 1.0) / samples) : INFINITY;
        if (here < before && here <= after)
            least = min2(min2(least, here),
                         least_gap_between(pair, max2(i - 1, 0) / samples, min2(i + 1, samples) / samples));
        before = here;
        here = after;
    }
    return least;
}

static void agrees_with_sampling(void **state) {
    motion moves = *(motion *)*state;
    uint64_t count = number_from_environment("CASES", 6) * 2 * KIND_PAIRS, misses = 0;
    for (uint64_t i = 0; i < count; i++) {
        rng random = rng_for_case(number_from_environment("SEED", 1), i);
        pairing pair = random_pairing(&random, i, moves);
        pair.b = figure_moved(pair.b, random_vec(&random, 12, pair.numbers));
        collide_result sweep;
        if (figure_test(&pair.a, &pair.b, 0, &sweep) != COLLIDE_OK || sweep.relation != COLLIDE_APART)
            continue;
        misses++;
        double found = clearance_of(pair.a, pair.b, 5000000), sampled = sampled_clearance(&pair, SAMPLES);
        double tolerance = (moves == MOTION_SPIN ? 2 * CLEARANCE_RATIO : 4 * COLLIDE_BAND) * sweep.scale;
        if (sampled > found + tolerance) /* a narrow dip may lie between two samples */
            sampled = sampled_clearance(&pair, 100 * SAMPLES);
        assert_of_pair(found <= sampled + tolerance, "a smaller gap was sampled", &pair.a, &pair.b);
        assert_of_pair(found >= sampled - tolerance, "no such gap was sampled", &pair.a, &pair.b);
    }
    assert_true(misses > count / 5);
}

int main(void) {
    static motion straight = MOTION_STRAIGHT, spin = MOTION_SPIN;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(straight_moves_are_exact),
        cmocka_unit_test(spins_meet_closed_forms),
        cmocka_unit_test(wheels_keep_their_gap),
        {"straight_moves_agree_with_sampling", agrees_with_sampling, NULL, NULL, &straight},
        {"spins_agree_with_sampling", agrees_with_sampling, NULL, NULL, &spin},
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
