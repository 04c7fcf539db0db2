/* A pair's verdict is the same whatever fields are asked for, even at the very edge of the band, where
 * kernels and the general path round differently. SEED and VERDICT_CASES choose the pairs. */
#include "support/testing.h"

#include "math/vec.h"
#include "pair/dispatch.h"
#include "support/pairing.h"

static const collide_fields ASKED[] = {COLLIDE_FIELDS_DEFAULT, COLLIDE_FIELDS_ALL, COLLIDE_FIELD_DISTANCE,
                                       COLLIDE_FIELD_NORMAL,   COLLIDE_FIELD_RECT, COLLIDE_FIELD_AREA};

static void assert_one_verdict(const figure *first, const figure *second, collide_query query) {
    collide_shape *a = figure_build(first), *b = figure_build(second);
    collide_result bare, full;
    assert_of_pair(collide_test(a, b, &query, &bare) == COLLIDE_OK, "it has a verdict", first, second);
    bool hit = !bare.hit;
    assert_of_pair(collide_hits(a, b, &query, &hit) == COLLIDE_OK && hit == bare.hit,
                   "collide_hits gives the same verdict", first, second);
    for (size_t i = 0; i < sizeof ASKED / sizeof *ASKED; i++) {
        query.fields = ASKED[i];
        collide_status status = collide_test(a, b, &query, &full);
        if (status == COLLIDE_NO_SIDE)
            continue;
        assert_of_pair(status == COLLIDE_OK, "it has an answer", first, second);
        collide_result_free(&full);
        assert_of_pair(full.hit == bare.hit && full.relation == bare.relation,
                       "the fields leave the verdict alone", first, second);
    }
    collide_shape_free(a);
    collide_shape_free(b);
}

/* Moves B until its gap is so many bands; a negative gap is a depth. Returns the normal there. */
static Vec set_gap(const figure *a, figure *b, double bands) {
    collide_result start =
        answer_of_pair(a, b, COLLIDE_FIELD_NORMAL | COLLIDE_FIELD_DEPTH | COLLIDE_FIELD_CLOSEST);
    Vec normal;
    if (start.relation == COLLIDE_APART) {
        Vec gap = vec_sub(start.closest[1], start.closest[0]);
        normal = vec_unit(gap);
        *b = figure_moved(*b, vec_neg(gap));
    } else if (start.fields & COLLIDE_FIELD_NORMAL) {
        normal = start.normal;
        *b = figure_moved(*b, vec_scale(normal, start.depth));
    } else {
        return vec(1, 0); /* two lines that cross */
    }
    *b = figure_moved(*b, vec_scale(normal, bands * COLLIDE_BAND * answer_of_pair(a, b, 0).scale));
    return normal;
}

/* Any way or along the contact, and B is there at the start, half way or at the end. */
static void set_move(rng *random, pairing *pair, Vec normal) {
    Vec move = rng_one_in(random, 2) ? random_vec(random, 2, pair->numbers) : vec_left(normal);
    pair->b = figure_moved(pair->b, vec_scale(move, -0.5 * rng_int(random, 0, 2)));
    pair->b.spec.move = move;
}

/* Whatever a kernel does not decline, the general path must relate in the same way. */
static void assert_kernel_agrees(const figure *first, const figure *second) {
    collide_shape *a = figure_build(first), *b = figure_build(second);
    collide_result quick, general;
    if (pair_closed_form(a, b, COLLIDE_FIELD_START, &quick)) {
        collide_status status = (b->moves ? query_sweep : query_still)(a, b, COLLIDE_FIELD_START,
                                                                       (Budget[]){budget_start()}, &general);
        assert_of_pair(status == COLLIDE_OK && quick.relation == general.relation &&
                           (!b->moves || quick.start == general.start),
                       "a kernel has the general path's relation", first, second);
    }
    collide_shape_free(a);
    collide_shape_free(b);
}

static void check_marginal_pairs(bool moving) {
    uint64_t seed = number_from_environment("SEED", 1),
             cases = number_from_environment("VERDICT_CASES", 5000);
    for (uint64_t i = 0; i < cases; i++) {
        rng random = rng_for_case(seed, i);
        pairing pair = decimal_pairing(&random, i, MOTION_STILL);
        Vec offset = rng_one_in(&random, 2) ? random_offset(&random) : vec(0, 0);
        pair.a = figure_moved(pair.a, offset);
        pair.b = figure_moved(pair.b, offset);
        double bands = rng_one_in(&random, 4) ? 1 : rng_real(&random, 0.25, 4);
        Vec normal = set_gap(&pair.a, &pair.b, rng_one_in(&random, 2) ? bands : -bands);
        if (moving)
            set_move(&random, &pair, normal);
        assert_kernel_agrees(&pair.a, &pair.b);
        assert_one_verdict(&pair.a, &pair.b, (collide_query){0});
    }
}

static void still_pairs_at_the_edge_of_the_band(void **state) {
    (void)state;
    check_marginal_pairs(false);
}

static void sweeps_from_the_edge_of_the_band(void **state) {
    (void)state;
    check_marginal_pairs(true);
}

static void thresholds_at_their_own_edge(void **state) {
    (void)state;
    for (uint64_t i = 0; i < 3000; i++) {
        rng random = rng_for_case(number_from_environment("SEED", 1), i);
        pairing pair = random_pairing(&random, i, MOTION_STILL);
        collide_result answer =
            answer_of_pair(&pair.a, &pair.b, COLLIDE_FIELD_DEPTH | COLLIDE_FIELD_DISTANCE);
        double band = COLLIDE_BAND * answer.scale;
        if (answer.relation == COLLIDE_APART)
            assert_one_verdict(&pair.a, &pair.b,
                               (collide_query){.has_within = true, .within = answer.distance - band});
        else if (answer.fields & COLLIDE_FIELD_DEPTH && answer.depth > band)
            assert_one_verdict(&pair.a, &pair.b,
                               (collide_query){.has_min_depth = true, .min_depth = answer.depth - band});
    }
}

static void pairs_anywhere(void **state) {
    (void)state;
    for (uint64_t i = 0; i < number_from_environment("VERDICT_CASES", 5000); i++) {
        rng random = rng_for_case(number_from_environment("SEED", 1), i);
        pairing pair = random_pairing(&random, i, MOTION_STILL);
        assert_one_verdict(&pair.a, &pair.b, (collide_query){.strict = rng_one_in(&random, 4)});
    }
}

static void a_verdict_refuses_what_a_test_refuses(void **state) {
    (void)state;
    figure dot = figure_of(collide_spec_point(0, 0));
    collide_shape *shape = figure_build(&dot);
    const collide_query refused[] = {{.fields = 1U << 31}, {.has_within = true, .within = -1}};
    bool hit = false;
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++) {
        assert_int_equal(collide_hits(shape, shape, NULL, &hit), COLLIDE_OK);
        assert_true(hit);
        assert_int_equal(collide_hits(shape, shape, &refused[i], &hit), COLLIDE_INVALID);
        assert_false(hit);
    }
    assert_int_equal(collide_hits(shape, NULL, NULL, &hit), COLLIDE_INVALID);
    assert_int_equal(collide_hits(shape, shape, NULL, NULL), COLLIDE_INVALID);
    collide_shape_free(shape);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(still_pairs_at_the_edge_of_the_band),
        cmocka_unit_test(sweeps_from_the_edge_of_the_band),
        cmocka_unit_test(thresholds_at_their_own_edge),
        cmocka_unit_test(pairs_anywhere),
        cmocka_unit_test(a_verdict_refuses_what_a_test_refuses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
