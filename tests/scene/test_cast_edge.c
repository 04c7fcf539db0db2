/* A cast equals the pair against the union where it is hardest: on a map, whose five decimals are two bands.
 * Neighbours disagree about their common vertices by a last digit, and movers start on the outline. */
#include "math/vec.h"
#include "shape/shape.h"
#include "support/rng.h"
#include "support/stage.h"
#include "support/testing.h"

enum {
    FEW_COLUMNS = 4,
    MANY_COLUMNS = 7, /* more than a cast merges */
    FIELDS = COLLIDE_FIELD_START | COLLIDE_FIELD_T | COLLIDE_FIELD_TRAVEL
};

#define DIGIT 1e-5

static Vec on_map(rng *random, Vec place, int doubt) {
    double y = 5000000 + (rint(place.y / DIGIT) + rng_int(random, -doubt, doubt)) * DIGIT;
    return vec(500000 + (rint(place.x / DIGIT) + rng_int(random, -doubt, doubt)) * DIGIT, y);
}

/* Plots side by side under a ridge, one of them perhaps surveyed twice. */
static figure plots_under(rng *random, const Vec *ridge, int columns) {
    figure whole = {.spec.kind = COLLIDE_UNION};
    int doubt = rng_int(random, 0, 1), count = columns + rng_int(random, 0, 1);
    double bottom = columns == FEW_COLUMNS ? -20 : -60;
    for (int i = 0; i < count; i++) {
        const Vec *top = &ridge[i < columns ? i : rng_int(random, 0, columns - 1)];
        Vec corners[] = {top[0], vec(top[0].x, bottom), vec(top[1].x, bottom), top[1]};
        for (int k = 0; k < 4; k++)
            corners[k] = on_map(random, corners[k], doubt);
        figure plot = figure_of(collide_spec_polygon(corners, 4));
        assert_true(figure_add_part(&whole, &plot));
    }
    return whole;
}

static figure mover_on(rng *random, const Vec *ridge, int columns) {
    const Vec *edge = &ridge[rng_int(random, 0, columns - 1)];
    Vec along = vec_sub(edge[1], edge[0]), normal = vec_left(vec_unit(along));
    double share = rng_real(random, -2, 2), rise = rng_real(random, -9, 9);
    Vec moves[] = {vec_scale(along, share), vec(rng_real(random, -9, 9), rise), vec(0, -3)};
    Vec origin = on_map(random, vec(0, 0), 0);
    Vec move = vec_sub(on_map(random, moves[rng_int(random, 0, 2)], 1), origin);
    Vec place = vec_step(edge[0], along, rng_one_in(random, 3) ? 0 : rng_real(random, 0, 1));
    place = vec_step(place, move, -rng_int(random, 0, 2) / 2.0);
    Vec at = on_map(random, place, 1), centre = on_map(random, vec_add(place, normal), 1);
    collide_spec kinds[] = {collide_spec_point(at.x, at.y), collide_spec_segment(at.x, at.y, at.x, at.y + 2),
                            collide_spec_circle(centre.x, centre.y, 1),
                            collide_spec_rect(at.x - (along.y > 0), at.y, 1, 2)};
    figure mover = figure_of(kinds[rng_int(random, 0, 3)]);
    mover.spec.move = move;
    mover.spec.has_motion = true;
    return mover;
}

static const char *difference(const collide_result *cast, const collide_result *pair, Vec move) {
    double band = COLLIDE_BAND * pair->scale;
    if (cast->relation != pair->relation)
        return "the relations differ";
    if (cast->hit && (cast->start != pair->start))
        return "the starts differ";
    if (cast->hit && !is_near(cast->t, pair->t, 100 * band / vec_length(move)))
        return "the times differ";
    return is_vec_near(cast->travel, pair->travel, 100 * band) && cast->stuck == pair->stuck
               ? NULL
               : "the travels differ";
}

/* The pair's answer at the band of a scale. */
static collide_status test_at_scale(const figure *whole, const figure *mover, double scale,
                                    collide_result *result) {
    Shape *a = figure_build(whole), *b = figure_build(mover);
    a->scale = b->scale = scale;
    collide_status status = collide_test(a, b, &(collide_query){.fields = FIELDS}, result);
    collide_shape_free(a);
    collide_shape_free(b);
    return status;
}

static const char *difference_from_cast(const figure *whole, const figure *mover) {
    stage world = {0};
    stage_add_parts(&world, whole);
    collide_result cast, pair;
    collide_status status =
        stage_cast(&world, mover, (collide_query){.fields = FIELDS, .strict = true}, &cast);
    stage_clear(&world);
    assert_true(status == COLLIDE_OK || status == COLLIDE_NO_SIDE); /* a sliver of the union is a thin wall */
    if (figure_test(whole, mover, FIELDS, &pair) != status)
        return "the statuses differ";
    const char *what = status == COLLIDE_OK ? difference(&cast, &pair, mover->spec.move) : NULL;
    /* Plots off its way widen the union's band, but not the cast's. */
    if (what && cast.scale < pair.scale && test_at_scale(whole, mover, cast.scale, &pair) == COLLIDE_OK)
        what = difference(&cast, &pair, mover->spec.move);
    return what;
}

static bool cast_equals_pair(int columns, uint64_t seed, uint64_t index, bool shows) {
    rng random = rng_for_case(seed, index);
    Vec ridge[MANY_COLUMNS + 1] = {{0, 0}};
    double tilt = rng_one_in(&random, 2) ? 0 : rng_real(&random, -1, 1);
    for (int i = 1; i <= columns; i++) {
        tilt = rng_one_in(&random, 2) ? tilt : rng_real(&random, -1, 1);
        ridge[i] = vec_step(ridge[i - 1], vec(1, tilt), rng_real(&random, 1, 4));
    }
    figure whole = plots_under(&random, ridge, columns), mover = mover_on(&random, ridge, columns);
    const char *what = difference_from_cast(&whole, &mover);
    if (what && shows) {
        print_error("%s:\n", what);
        figure_print_command(stderr, &whole, &mover);
    }
    return !what;
}

static void a_cast_equals_the_pair_on_a_map(void **state) {
    (void)state;
    uint64_t seed = number_from_environment("SEED", 1), most_shown = number_from_environment("SHOW", 3);
    size_t failures = 0;
    for (uint64_t index = 0; index < number_from_environment("CASES", 3000); index++) {
        failures += !cast_equals_pair(FEW_COLUMNS, seed, index, failures < most_shown);
        failures += !cast_equals_pair(MANY_COLUMNS, seed, index, failures < most_shown);
    }
    assert_int_equal(failures, 0);
}

/* No answer is changed by a seal in a plot that is out of reach, by the order of the edges, or by the size of
 * the window that is merged. */
static void far_plots_change_nothing(void **state) {
    (void)state;
    static const uint64_t cases[][2] = {{1, 12364}, {1, 14712}, {1, 25457}, {1, 29660},
                                        {1, 59422}, {4, 12250}, {4, 58414}, {2, 2039}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++)
        assert_true(cast_equals_pair(MANY_COLUMNS, cases[i][0], cases[i][1], true));
}

/* The rod comes down 5.000009e-6 inside the first plot's corner. That is beyond the band of the plot and the
 * rod, but within the band that the second plot gives their union. */
static void only_near_shapes_count_toward_the_band(void **state) {
    (void)state;
    const Vec corners[] = {
        {500000, 5000000.00001}, {499999.99999, 4999940}, {500003.565, 4999940}, {500003.565, 5000001.5963}};
    figure near = figure_of(collide_spec_polygon(corners, 4)),
           far = figure_of(collide_spec_rect(500900, 5000010, 1, 1)), whole = {.spec.kind = COLLIDE_UNION},
           rod = figure_of(collide_spec_segment(500000, 5000001.50001, 500000, 5000003.50001));
    rod.spec.move = vec(1.0000017937272787e-05, -3);
    assert_true(figure_add_part(&whole, &near) && figure_add_part(&whole, &far));
    collide_result cast, alone, merged;
    stage world = {0};
    stage_add_parts(&world, &whole);
    assert_int_equal(stage_cast(&world, &rod, (collide_query){.fields = FIELDS}, &cast), COLLIDE_OK);
    stage_clear(&world);
    assert_int_equal(figure_test(&near, &rod, FIELDS, &alone), COLLIDE_OK);
    assert_int_equal(figure_test(&whole, &rod, FIELDS, &merged), COLLIDE_OK);
    assert_near(cast.t, 0.49999925372, 1e-9);
    assert_null(difference(&cast, &alone, rod.spec.move));
    assert_non_null(difference(&cast, &merged, rod.spec.move));
    assert_null(difference_from_cast(&whole, &rod));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_cast_equals_the_pair_on_a_map),
                                       cmocka_unit_test(far_plots_change_nothing),
                                       cmocka_unit_test(only_near_shapes_count_toward_the_band)};
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
