/* The depth search skips two edges whose fans do not face each other, so those must have no contact track. */
#include "contact/minkowski.h"
#include "support/pairing.h"
#include "support/testing.h"

#include <stdlib.h>

/* Returns how many pairs of edges would be skipped. */
static int check_edges(const PosedPair *pair) {
    const Outline *a = posed_pair_outline(pair, SIDE_A), *b = posed_pair_outline(pair, SIDE_B);
    int skipped = 0;
    for (uint32_t i = 0; i < outline_edge_count(a); i++)
        for (uint32_t j = 0; j < outline_edge_count(b); j++) {
            EdgePair edges = {{a->order[i], b->order[j]}};
            Fan of_a = fan_of_edge(&pair->posed[SIDE_A], edges.of[SIDE_A]),
                of_b = fan_of_edge(&pair->posed[SIDE_B], edges.of[SIDE_B]);
            if (fans_may_face(&of_a, &of_b))
                continue;
            Track tracks[MAX_CONTACT_TRACKS];
            assert_int_equal(contact_tracks(pair, edges, TRACKS_RESTING, tracks), 0);
            skipped++;
        }
    return skipped;
}

static void edges_that_do_not_face_have_no_tracks(void **state) {
    (void)state;
    uint64_t count = number_from_environment("CASES", 60) * 2 * KIND_PAIRS, skipped = 0;
    for (uint64_t index = 0; index < count; index++) {
        rng random = rng_for_case(number_from_environment("SEED", 1), index);
        pairing figures = random_pairing(&random, index, MOTION_STILL);
        if (is_endless(&figures.a) || is_endless(&figures.b))
            continue;
        collide_shape *shapes[2] = {figure_build(&figures.a), figure_build(&figures.b)};
        Budget budget = budget_start();
        PosedPair pair = {.band = COLLIDE_BAND * max2(shapes[0]->scale, shapes[1]->scale), .budget = &budget};
        Tracing tracings[2];
        Outline *copies[2] = {NULL, NULL};
        for (Side side = SIDE_A; side <= SIDE_B; side++) {
            Pose pose = {turn_of_degrees(rng_one_in(&random, 2) ? 0 : 15 * rng_nudged(&random, 0, 24)),
                         {0, 0}};
            pair.posed[side] =
                posed_shape_turned(shapes[side], pose, &tracings[side], &copies[side], &budget);
        }
        skipped += (uint64_t)check_edges(&pair);
        for (Side side = SIDE_A; side <= SIDE_B; side++) {
            free(copies[side]);
            collide_shape_free(shapes[side]);
        }
    }
    assert_true(skipped > count);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(edges_that_do_not_face_have_no_tracks)};
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
