/* The closed form for a circle and another, or a span, gives what the general intersection does, or declines.
 * SEED and KERNEL_CASES in the environment choose the run. */
#include "curve/circle_crossings.h"
#include "shape/posed_outline.h"
#include "support/rng.h"
#include "support/testing.h"

enum {
    CASES = 30000
};

static double distance_from(const Shape *circle, Vec point) {
    const Capsule *span = &circle->as.capsule;
    if (circle->form == FORM_SEGMENT)
        return fabs(vec_cross(span->direction, vec_sub(point, span->from)));
    return fabs(vec_distance(circle->as.capsule.from, point) - circle->as.capsule.radius);
}

/* Returns how many crossings the closed form gave. */
static int check_tracks(const Shape circles[2], const Track *a, const Track *b) {
    double band = pair_band(&circles[0], &circles[1]);
    CircleCrossings quick;
    Intersection found[MAX_INTERSECTIONS];
    if (!(track_is_curved(a) && track_is_curved(b) ? circles_cross : circle_crosses_span)(a, b, band, &quick))
        return 0;
    assert_int_equal(quick.count, tracks_intersect_in_full(a, b, band, found));
    for (int i = 0; i < quick.count; i++) {
        assert_int_equal(quick.degrees[i], found[i].degree);
        assert_false(intersection_has_end(&found[i], SIDE_A) || intersection_has_end(&found[i], SIDE_B));
        for (int side = 0; side < 2; side++)
            assert_near(distance_from(&circles[side], quick.points[i]), 0, NEGLIGIBLE_SHARE * band);
    }
    return quick.count;
}

/* Many are nearly tangent or nearly one, or cross near the end of a quadrant. */
static Shape random_circle(rng *random, Vec offset) {
    double y = rng_nudged(random, -3, 3);
    Vec centre = vec(rng_nudged(random, -3, 3), y);
    double radius = rng_nudged(random, 1, 5);
    if (rng_one_in(random, 2))
        centre.x += pow(10, -rng_real(random, 0, 9));
    if (rng_one_in(random, 8))
        radius = pow(10, -rng_real(random, 0, 6));
    return shape_of_capsule(vec_add(centre, offset), vec_add(centre, offset), radius);
}

/* Many are nearly tangent to such a circle, or end on it. */
static Shape random_segment(rng *random, Vec offset) {
    Vec ends[2];
    for (int end = 0; end < 2; end++) {
        ends[end].x = rng_nudged(random, -5, 5) + offset.x;
        ends[end].y = rng_nudged(random, -5, 5) + offset.y;
    }
    return shape_of_capsule(ends[0], ends[1], 0);
}

static void equals_the_general_intersection(void **state) {
    (void)state;
    uint64_t cases = number_from_environment("KERNEL_CASES", CASES), crossings = 0;
    for (uint64_t index = 0; index < cases; index++) {
        rng random = rng_for_case(number_from_environment("SEED", 1), index);
        Vec offset = index % 4 ? vec(0, 0) : vec(500000, 5000000);
        Shape circles[2] = {random_circle(&random, offset), random_circle(&random, offset)};
        if (index % 3 == 0)
            circles[index / 3 % 2] = random_segment(&random, offset);
        Tracing tracings[2];
        PosedOutline a = posed_shape(&circles[0], pose_still(), &tracings[0]),
                     b = posed_shape(&circles[1], pose_still(), &tracings[1]);
        for (uint32_t i = 0; i < 16; i++) {
            if (i / 4 >= outline_edge_count(a.outline) || i % 4 >= outline_edge_count(b.outline))
                continue;
            Track first = posed_edge(&a, i / 4), second = posed_edge(&b, i % 4);
            second = index % 2 ? track_reversed(&second) : second;
            if (track_is_curved(&first) || track_is_curved(&second))
                crossings += (uint64_t)check_tracks(circles, &first, &second);
        }
    }
    assert_true(crossings >= cases / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(equals_the_general_intersection)};
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
