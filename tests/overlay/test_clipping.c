/* Clipping at the crossings gives the overlay's path, or declines. SEED and CASES in the environment choose
 * the run. */
#include "overlay/boolean.h"
#include "overlay/clipping.h"
#include "path/shape_outline.h"
#include "query/pair_storage.h"
#include "support/generate.h"
#include "support/testing.h"

enum {
    CASES = 3000
};

static collide_path path_of(Outline *outline) {
    collide_path path = {NULL, 0};
    PosedOutline posed = posed_identity(outline);
    assert_non_null(outline);
    assert_int_equal(path_of_outline(&posed, &path), COLLIDE_OK);
    free(outline);
    return path;
}

/* Where curves cross at a small angle, rounding moves the crossing along them. */
static bool are_alike(const collide_path *a, const collide_path *b, double band) {
    bool alike = a->count == b->count;
    for (size_t i = 0; i < a->count && alike; i++) {
        const collide_command *own = &a->commands[i], *other = &b->commands[i];
        alike = own->verb == other->verb && own->sweep == other->sweep &&
                is_vec_near(own->to, other->to, band) &&
                is_vec_near(own->control[0], other->control[0], band) &&
                is_vec_near(own->control[1], other->control[1], band) &&
                is_vec_near(own->radii, other->radii, band);
    }
    return alike;
}

/* Whether it did not decline. */
static bool check_pair(const figure *a, const figure *b, const PosedPair *pair) {
    EdgeIntersections intersections;
    LIST_INIT(&intersections);
    edge_intersections_gather(&intersections, pair, false);
    Outline *sketch = clip_at_crossings(pair, &intersections);
    LIST_FREE(&intersections);
    if (!sketch)
        return false;
    OverlayFault fault;
    collide_path clipped = path_of(sketch),
                 overlaid = path_of(overlay_intersection(pair->posed, pair->band, pair->budget, &fault));
    assert_of_pair(are_alike(&clipped, &overlaid, pair->band), "the two paths differ", a, b);
    collide_path_free(&clipped);
    collide_path_free(&overlaid);
    return true;
}

static void gives_the_overlays_path(void **state) {
    (void)state;
    uint64_t cases = number_from_environment("CASES", CASES), clipped = 0;
    for (uint64_t index = 0; index < cases; index++) {
        rng random = rng_for_case(number_from_environment("SEED", 1), index);
        figure figures[2];
        collide_shape *shapes[2];
        for (int side = 0; side < 2; side++) {
            do
                figures[side] =
                    random_figure(&random, (figure_kind)rng_int(&random, 0, KIND_COUNT - 1), GRAIN_REAL);
            while (!figure_is_solid(&figures[side]));
            shapes[side] = figure_build(&figures[side]);
        }
        collide_storage home;
        collide_shape *placed = shapes[1];
        collide_placement placement = {.position = {0.5, 1}, .angle = 30 * (double)(index % 3)};
        if (index % 2)
            assert_int_equal(collide_shape_place(&home, shapes[1], &placement, &placed), COLLIDE_OK);
        Budget budget = budget_start();
        PairStorage storage;
        pair_storage_set(&storage, shapes[0], placed, 0, &budget);
        clipped += check_pair(&figures[0], &figures[1], &storage.pair);
        pair_storage_free(&storage);
        collide_shape_free(shapes[0]);
        collide_shape_free(shapes[1]);
    }
    assert_true(clipped >= cases / 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(gives_the_overlays_path)};
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
