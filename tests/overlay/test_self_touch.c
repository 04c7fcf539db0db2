/* Only a polyline that touches itself goes through the overlay, so none may be missed. */
#include "shape/outline_builder.h"
#include "spec/self_touch.h"
#include "support/rng.h"
#include "support/testing.h"

#include <stdlib.h>

enum {
    MOST_POINTS = 300
};

#define BAND 1e-10

/* A walk that turns by up to `turn` degrees at each step. */
static void walk(rng *random, Vec *points, int count, double turn) {
    double heading = rng_real(random, 0, 360);
    points[0] = vec(0, 0);
    for (int i = 1; i < count; i++) {
        heading += rng_real(random, -turn, turn);
        points[i] = vec_step(points[i - 1], turn_of_degrees(heading), rng_real(random, 0.1, 1));
    }
}

static bool touches_itself(const Vec *points, int count) {
    OutlineBuilder builder;
    assert_true(outline_builder_open(&builder, (size_t)count, 1, 0));
    outline_builder_move_to(&builder, points[0]);
    for (int i = 1; i < count; i++)
        outline_builder_span_to(&builder, points[i]);
    outline_builder_end_chain(&builder,
                              (Chain){.kind = CHAIN_THIN, .closed = vec_equal(points[0], points[count - 1])});
    Outline *outline = outline_builder_finish(&builder);
    assert_non_null(outline);
    Budget budget = budget_start();
    bool touches = chain_touches_itself(outline, BAND, &budget);
    free(outline);
    return touches;
}

static void one_vertex_on_one_edge_is_found(void **state) {
    (void)state;
    for (uint64_t index = 0; index < number_from_environment("CASES", 10000); index++) {
        rng random = rng_for_case(number_from_environment("SEED", 1), index);
        Vec points[MOST_POINTS];
        int count = rng_int(&random, 6, index % 4 ? 20 : MOST_POINTS);
        walk(&random, points, count, index % 3 ? 20 : 170);
        bool closed = rng_one_in(&random, 4);
        points[count - 1] = closed ? points[0] : points[count - 1];
        assert_false(touches_itself(points, count));

        int edge = rng_int(&random, 0, count - 2), vertex;
        do
            vertex = rng_int(&random, closed, count - 1 - closed);
        while (vertex == edge || vertex == edge + 1);
        Vec on_edge =
            vec_step(points[edge], vec_sub(points[edge + 1], points[edge]), rng_real(&random, 0.01, 0.99));
        double gap = rng_real(&random, 0, BAND);
        points[vertex] = vec_step(on_edge, turn_of_degrees(rng_real(&random, 0, 360)), gap);
        assert_true(touches_itself(points, count));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(one_vertex_on_one_edge_is_found)};
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
