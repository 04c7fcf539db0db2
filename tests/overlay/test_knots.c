/* The worst that snapping meets: many edges that pass through one place, or run together, but for a few
 * bands. The union must build, and lie where its parts do. SEED and CASES in the environment choose the run.
 */
#include "math/vec.h"
#include "support/flaw.h"
#include "support/rewrite.h"
#include "support/testing.h"

enum {
    PROBES = 6,
    SNAP_BANDS = 8, /* each round of snapping may move an edge by a band or so */
};

typedef figure strand(rng *random);

static Vec any_direction(rng *random) {
    return turn_of_degrees(rng_one_in(random, 2) ? 45 * rng_int(random, 0, 7) : rng_real(random, 0, 360));
}

static figure spoke(rng *random) {
    Vec way = any_direction(random), other = vec_turn(way, turn_of_degrees(rng_int(random, 1, 60)));
    Vec back = rng_one_in(random, 2) ? vec_neg(way) : vec(0, 0);
    return figure_of(rng_one_in(random, 2) ? collide_spec_segment(back.x, back.y, way.x, way.y)
                                           : collide_spec_polygon((Vec[]){back, way, other}, 3));
}

static figure tangent_circle(rng *random) {
    Vec centre = vec_scale(vec(0.6, 0.8), rng_int(random, -2, 2) / 4.0 + 0.125);
    return figure_of(rng_one_in(random, 3) ? collide_spec_arc(centre.x, centre.y, vec_length(centre), 0, 360)
                                           : collide_spec_circle(centre.x, centre.y, vec_length(centre)));
}

static figure slice(rng *random) {
    double from = 30 * rng_int(random, 0, 11), to = from + 30 * rng_int(random, 1, 12);
    return figure_of(rng_one_in(random, 3) ? collide_spec_arc(0, 0, 1, from, to)
                                           : collide_spec_sector(0, 0, 1, from, to));
}

static figure rounded_tile(rng *random) {
    double x = rng_int(random, -2, 1) / 2.0, y = rng_int(random, -2, 1) / 2.0;
    return figure_of(collide_spec_roundrect(x, y, 0.5, 0.5, rng_int(random, 0, 2) / 8.0));
}

static figure cubic(rng *random) {
    static const Vec CONTROL[] = {{-1, 0}, {1, 1}, {-0.5, -1}, {1, 0.25}};
    figure curve = figure_of(collide_spec_bezier(CONTROL, 4));
    curve = figure_as_path(random, &curve);
    curve.fill_rule = rng_one_in(random, 2) ? COLLIDE_FILL_NONZERO : COLLIDE_FILL_NONE;
    return figure_split(random, &curve);
}

/* The gap if positive, else minus the depth. */
static double separation_of(const figure *shape, const figure *probe) {
    collide_result r = answer_of_pair(shape, probe, COLLIDE_FIELD_DISTANCE | COLLIDE_FIELD_DEPTH);
    return r.hit ? -r.depth : r.distance;
}

static void assert_lies_on_parts(rng *random, const figure *whole) {
    Vec at = any_direction(random);
    at = vec_scale(at, rng_one_in(random, 2) ? rng_real(random, 0, 2) : pow(10, -rng_real(random, 0, 12)));
    figure probe = figure_of(collide_spec_point(at.x, at.y));
    double own = separation_of(whole, &probe), least = INFINITY, tolerance = SNAP_BANDS * COLLIDE_BAND;
    for (size_t i = 0; i < whole->part_count; i++) {
        figure part = figure_part(whole, i);
        least = min2(least, separation_of(&part, &probe));
    }
    assert_of_pair(own <= least + tolerance, "the union lacks some of a part", whole, &probe);
    assert_of_pair(max2(own, 0) >= least - tolerance, "the union has more than its parts", whole, &probe);
}

static void builds_where_its_parts_are(void **state) {
    strand *make = *(strand **)*state;
    for (uint64_t index = 0; index < number_from_environment("CASES", 60); index++) {
        rng random = rng_for_case(number_from_environment("SEED", 1), index);
        figure whole = {.spec.kind = COLLIDE_UNION};
        for (int count = rng_int(&random, 2, 2 + (int)(index % 12)); count > 0; count--) {
            figure part = make(&random);
            figure_add_part(&whole, &part);
        }
        whole = figure_jittered(&random, whole, COLLIDE_BAND * pow(10, rng_real(&random, -1, 1)));
        for (int i = 0; i < PROBES; i++)
            assert_lies_on_parts(&random, &whole);
    }
}

int main(void) {
    static strand *strands[] = {spoke, tangent_circle, slice, rounded_tile, cubic};
    static const char *const NAMES[] = {"spokes", "tangent circles", "slices of one circle", "rounded tiles",
                                        "copies of a cubic"};
    struct CMUnitTest tests[sizeof strands / sizeof *strands];
    for (size_t i = 0; i < sizeof strands / sizeof *strands; i++)
        tests[i] = (struct CMUnitTest){NAMES[i], builds_where_its_parts_are, NULL, NULL, (void *)&strands[i]};
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
