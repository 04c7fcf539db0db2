/* Thin spans are not cut where they merely cross. They must answer as they do when they are, which a distant
 * solid brings about. SEED and CASES in the environment choose the run. */
#include "math/vec.h"
#include "support/rng.h"
#include "support/testing.h"

enum {
    CASES = 1500,
    PROBES = 8,
    MOST_POINTS = 12,
};

/* On a small grid, so that they often touch, overlap and cross at one place. */
static figure random_polyline(rng *random, int count) {
    Vec points[MOST_POINTS];
    for (int i = 0; i < count; i++) {
        points[i].x = rng_int(random, 0, 4);
        points[i].y = rng_int(random, 0, 4);
    }
    return figure_of(collide_spec_polyline(points, (size_t)count));
}

static void a_polyline_is_the_union_of_its_segments(void **state) {
    (void)state;
    for (uint64_t index = 0; index < number_from_environment("CASES", CASES); index++) {
        rng random = rng_for_case(number_from_environment("SEED", 1), index);
        figure line = random_polyline(&random, rng_int(&random, 3, MOST_POINTS));
        figure whole = {.spec.kind = COLLIDE_UNION}, part = figure_of(collide_spec_rect(20, 20, 1, 1));
        figure_add_part(&whole, &part);
        for (size_t i = 0; i + 1 < line.spec.point_count; i++) {
            part = figure_of(collide_spec_polyline(line.points + i, 2));
            figure_add_part(&whole, &part);
        }
        for (int i = 0; i < PROBES; i++) {
            figure probe = random_polyline(&random, rng_int(&random, 2, 3));
            if (i % 2) {
                probe = figure_of(collide_spec_point(probe.points[0].x - 0.5, probe.points[0].y - 0.5));
                probe.spec.move = vec_scale(turn_of_degrees(45 * rng_int(&random, 0, 7)), 3);
            }
            collide_result own = answer_of_pair(&line, &probe, COLLIDE_FIELD_T),
                           other = answer_of_pair(&whole, &probe, COLLIDE_FIELD_T);
            assert_of_pair(own.relation == other.relation &&
                               (!(own.fields & COLLIDE_FIELD_T) || is_near(own.t, other.t, 1e-9)),
                           "the union of its segments answers otherwise", &line, &probe);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_polyline_is_the_union_of_its_segments)};
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
