/* A cascaded union is the plain one, and its cost grows with the number of pieces and not with their
 * crossings. SEED and CASES in the environment choose the run. */
#include "overlay/boolean.h"
#include "overlay/feed.h"
#include "support/generate.h"
#include "support/pairing.h"
#include "support/testing.h"

enum {
    CASES = 40,
    MOST_PARTS = 60,
    FEW_DISCS = 800,
};

static void feed_all_at_once(Graph *graph, const void *input) {
    const UnionParts *parts = input;
    for (uint32_t i = 0; i < parts->count; i++)
        feed_shape(graph, parts->shapes[i], (Feed){.source = i});
}

static Shape shape_of(Outline *outline) {
    assert_non_null(outline);
    return shape_of_outline(outline);
}

static void equals_the_plain_union(void **state) {
    (void)state;
    for (uint64_t index = 0; index < number_from_environment("CASES", CASES); index++) {
        rng random = rng_for_case(number_from_environment("SEED", 1), index);
        collide_shape *shapes[MOST_PARTS];
        UnionParts parts = {.shapes = (const Shape *const *)shapes};
        double scale = 0;
        while (parts.count < 20 + index % (MOST_PARTS - 20)) {
            figure part = random_figure(&random, (figure_kind)rng_int(&random, 0, KIND_COUNT - 1),
                                        index % 2 ? GRAIN_WHOLE : GRAIN_REAL);
            if (is_endless(&part))
                continue;
            shapes[parts.count] = figure_build(&part);
            scale = max2(scale, aabb_max_abs(shapes[parts.count++]->bounds));
        }
        Budget budget = budget_start();
        OverlayFault fault;
        OverlayJob job = {RULE_UNION, COLLIDE_BAND * scale, feed_all_at_once, &parts};
        Shape cascaded = shape_of(overlay_union(&parts, &budget, &fault)),
              plain = shape_of(overlay(&job, &budget, &fault));
        collide_result r;
        assert_int_equal(
            collide_test(&cascaded, &plain, &(collide_query){.fields = COLLIDE_FIELD_CONTAINS}, &r),
            COLLIDE_OK);
        if (r.contains != COLLIDE_CONTAINS_BOTH)
            fail_msg("case %d: the two unions differ", (int)index);
        shape_release(&cascaded);
        shape_release(&plain);
        for (size_t i = 0; i < parts.count; i++)
            collide_shape_free(shapes[i]);
    }
}

/* Of discs of radius 10 in a square of 100. */
static int64_t steps_to_unite(size_t count) {
    static Shape discs[10 * FEW_DISCS];
    static const Shape *parts[10 * FEW_DISCS];
    rng random = rng_for_case(number_from_environment("SEED", 1), count);
    for (size_t i = 0; i < count; i++) {
        Vec centre = {rng_real(&random, 0, 100), 0};
        centre.y = rng_real(&random, 0, 100);
        discs[i] = shape_of_capsule(centre, centre, 10);
        parts[i] = &discs[i];
    }
    Budget budget = budget_start();
    OverlayFault fault;
    Shape whole = shape_of(overlay_union(&(UnionParts){.shapes = parts, .count = count}, &budget, &fault));
    assert_in_range(shape_area(&whole), 110 * 110, 120 * 120);
    shape_release(&whole);
    return budget_start().steps_left - budget.steps_left;
}

static void ten_times_the_discs_take_at_most_fifteen_times_the_steps(void **state) {
    (void)state;
    assert_in_range(steps_to_unite((size_t)10 * FEW_DISCS), 1, 15 * steps_to_unite(FEW_DISCS));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equals_the_plain_union),
        cmocka_unit_test(ten_times_the_discs_take_at_most_fifteen_times_the_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
