/* The solvers take the two ends of an arc to enclose its direction and its radius of curvature. That is
 * hardest to keep beside a cusp, so the curves here are small whole numbers, nudged. */
#include "shape/outline.h"
#include "support/rng.h"
#include "support/testing.h"

enum {
    TRIALS = 100000,
    SAMPLES = 8
};

/* Beyond this a radius is only the rounding of a straight stretch. */
static double radius_of(const Arc *arc, double t) {
    return min2(curve_radius(arc->curve, t), 1e11);
}

static const char *flaw_in_arc(const Arc *arc) {
    double first = radius_of(arc, arc->t[0]), last = radius_of(arc, arc->t[1]);
    double length = vec_distance(arc->ends[0], arc->ends[1]), turn = fabs(arc->slopes[1] - arc->slopes[0]);
    for (int i = 1; i < SAMPLES && length * turn > 1e-11; i++) { /* a flatter arc is a span within the band */
        double t = arc->t[0] + (arc->t[1] - arc->t[0]) * i / SAMPLES, radius = radius_of(arc, t);
        double slope = slope_against(arc->axis, curve_tangent(arc->curve, t, 1));
        if (!((slope - arc->slopes[0]) * arc->bend >= -1e-12 &&
              (arc->slopes[1] - slope) * arc->bend >= -1e-12))
            return "a slope lies outside those of the ends";
        if (!(radius >= 0.9 * min2(first, last) && 0.9 * radius <= max2(first, last)))
            return "a radius lies outside those of the ends";
    }
    return NULL;
}

/* Returns how many arcs it has. */
static int check_curve(const Vec *points, size_t count, int trial) {
    collide_spec spec = collide_spec_bezier(points, count);
    collide_storage storage;
    collide_shape *shape = NULL;
    assert_int_equal(collide_shape_init(&storage, &spec, &shape, NULL), COLLIDE_OK);
    Tracing tracing;
    const Outline *outline = trace_shape(&tracing, shape, vec(1, 0));
    int arcs = 0;
    for (uint32_t i = 0; outline->arcs && i < outline_edge_count(outline); i++) {
        const char *flaw = outline->arcs[i].curve ? flaw_in_arc(&outline->arcs[i]) : NULL;
        if (flaw)
            fail_msg("trial %d, arc %u: %s", trial, i, flaw);
        arcs += outline->arcs[i].curve != NULL;
    }
    return arcs;
}

static void the_ends_of_an_arc_enclose_it(void **state) {
    (void)state;
    rng random = rng_for_case(number_from_environment("SEED", 1), 22);
    int arcs = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        Vec points[4];
        for (int i = 0; i < 4; i++) {
            points[i].x = rng_nudged(&random, -1, 1);
            points[i].y = rng_nudged(&random, -1, 1);
        }
        arcs += check_curve(points, trial % 4 ? 4 : 3, trial);
    }
    assert_true(arcs > TRIALS);
}

/* The heading of the first three cancels near an end. The last two turn back along an axis by a rounding. */
static void so_they_do_for_curves_that_nearly_stop(void **state) {
    (void)state;
    static const Vec curves[][4] = {
        {{0, -1}, {1, -2.9333750892816293e-11}, {0.99999999999999378, 0}, {1, 0}},
        {{1, -4.6133169265663402e-13}, {0, 1.000000000006146}, {0, 1}, {0, 1.0000000000000091}},
        {{0.99999999999999967, -0.99999999999995426},
         {0, 5.6774457701294836e-15},
         {0, -2.8581100036110988e-16},
         {0, 0}},
        {{-0.99999999999999989, -1.0000000000009504}, {-1, -1}, {-0.99999999999999212, -1}, {-1, 0}},
        {{0, 0.99999999999941036},
         {0, 1.0000000008931762},
         {-6.9623657173143439e-16, 1},
         {9.2026720750685604e-15, 1}},
    };
    for (int i = 0; i < (int)(sizeof curves / sizeof *curves); i++)
        assert_true(check_curve(curves[i], 4, i) > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_ends_of_an_arc_enclose_it),
                                       cmocka_unit_test(so_they_do_for_curves_that_nearly_stop)};
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
