/* A spike of no width has no inside, and a crack of no width has no outside. */
#include "math/vec.h"
#include "support/generate.h"
#include "support/testing.h"

/* Both run from (0, 0) to (-9, 0) and back, with one more vertex on the way back. */
static const collide_vec SPIKED[] = {{0, -2}, {4, -2}, {4, 2}, {0, 2}, {0, 0}, {-9, 0}, {-4.3, 0}, {0, 0}};
static const collide_vec CRACKED[] = {{0, -2}, {-12, -2}, {-12, 2},  {0, 2},
                                      {0, 0},  {-9, 0},   {-4.3, 0}, {0, 0}};

static figure turned(collide_spec spec, double angle) {
    spec.angle = angle;
    spec.pivot = vec(-3, 1);
    spec.has_pivot = true;
    return figure_of(spec);
}

static void a_shallow_crossing_finds_no_width(void **state) {
    (void)state;
    for (uint64_t i = 0; i < 4000; i++) {
        rng random = rng_for_case(number_from_environment("SEED", 1), i);
        double angle = rng_real(&random, 0, 360), dip = pow(10, rng_real(&random, -12, -1));
        collide_vec ends[2] = {{rng_real(&random, -8, -5), 0.5}, {rng_real(&random, -4, -1), 0.5}};
        collide_vec arch[3] = {ends[0], {-4.5, -0.5 - 2 * dip}, ends[1]};
        figure across = turned(i % 2 ? collide_spec_bezier(arch, 3)
                                     : collide_spec_segment(ends[0].x, dip, ends[1].x, -dip),
                               angle);
        figure spiked = turned(collide_spec_polygon(SPIKED, 8), angle);
        figure cracked = turned(collide_spec_polygon(CRACKED, 8), angle);
        assert_of_pair(answer_of_pair(&spiked, &across, 0).relation == COLLIDE_TOUCH, "not a touch", &spiked,
                       &across);
        assert_of_pair(answer_of_pair(&cracked, &across, COLLIDE_FIELD_CONTAINS).contains ==
                           COLLIDE_CONTAINS_A,
                       "not contained", &cracked, &across);
    }
}

static void a_spike_does_not_change_when_a_thin_mover_overlaps(void **state) {
    (void)state;
    int spike_only = 0;
    for (uint64_t i = 0; i < 600; i++) {
        rng random = rng_for_case(number_from_environment("SEED", 1), i);
        double angle = rng_real(&random, 0, 360);
        figure spiked = turned(collide_spec_polygon(SPIKED, 8), angle);
        figure plain = turned(collide_spec_polygon(SPIKED, 4), angle);
        figure mover = random_figure(&random, i % 3 ? KIND_CURVE : KIND_POLYLINE, GRAIN_REAL);
        mover.spec.move = random_vec(&random, 8, GRAIN_REAL);
        mover.spec.spin = i % 2 ? rng_real(&random, -90, 90) : 0;
        collide_result with = answer_of_pair(&spiked, &mover, COLLIDE_FIELD_T);
        collide_result without = answer_of_pair(&plain, &mover, COLLIDE_FIELD_T);
        bool overlaps = without.relation == COLLIDE_OVERLAP;
        assert_of_pair(overlaps == (with.relation == COLLIDE_OVERLAP), "the relation differs", &spiked,
                       &mover);
        assert_of_pair(!overlaps || is_near(with.t, without.t, 1e-8), "t differs", &spiked, &mover);
        spike_only += with.hit && !without.hit;
    }
    assert_true(spike_only > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_shallow_crossing_finds_no_width),
                                       cmocka_unit_test(a_spike_does_not_change_when_a_thin_mover_overlaps)};
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
