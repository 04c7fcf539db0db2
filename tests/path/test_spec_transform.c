/* collide_spec_transform: a point is in a shape just if its image is in the shape's image. */
#include <math.h>

#include "support/generate.h"
#include "support/testing.h"

static const collide_affine skew = {1, 0, 0.5, 1, 0, 0};

static collide_affine random_map(rng *random, bool is_similarity) {
    double size = rng_real(random, 0.5, 2), other = is_similarity ? size : rng_real(random, 0.5, 2);
    double slant = is_similarity || rng_one_in(random, 2) ? 0 : rng_real(random, -1, 1);
    collide_affine stretch = {rng_one_in(random, 2) ? size : -size, 0, slant, other, 3, -4};
    double degrees = rng_one_in(random, 2) ? 90 * rng_int(random, 0, 3) : rng_real(random, 0, 360);
    return collide_affine_compose(collide_affine_rotation(degrees, (collide_vec){1, 2}), stretch);
}

static collide_result answer_at(const figure *still, collide_vec point) {
    figure probe = figure_of(collide_spec_point(point.x, point.y));
    return answer_of_pair(still, &probe, COLLIDE_FIELD_DISTANCE | COLLIDE_FIELD_CLOSEST);
}

/* The point of `from` that is nearest to `probe` must map into `to`, and the probe keep its side. */
static void assert_maps_into(const figure *from, const figure *to, collide_affine map, collide_vec probe) {
    collide_result before = answer_at(from, probe);
    assert_of_pair(before.hit == answer_at(to, collide_affine_apply(map, probe)).hit,
                   "a point keeps its side", from, to);
    if (before.hit)
        return;
    collide_result after = answer_at(to, collide_affine_apply(map, before.closest[0]));
    assert_of_pair(after.hit || after.distance < 1e-9, "the boundary maps to the boundary", from, to);
}

static void images_hold_the_images_of_points(void **state) {
    (void)state;
    for (uint64_t index = 0; index < 6000; index++) {
        rng random = rng_for_case(3, index);
        figure source = random_figure(&random, (figure_kind)(index % KIND_PLAIN_COUNT),
                                      rng_one_in(&random, 4) ? GRAIN_WHOLE : GRAIN_REAL);
        bool is_similarity = source.spec.kind == COLLIDE_CAPSULE || rng_one_in(&random, 2);
        source.spec.move = random_vec(&random, 5, GRAIN_REAL);
        source.spec.spin = is_similarity && rng_one_in(&random, 2) ? random_spin(&random, GRAIN_REAL) : 0;
        source.spec.angle += rng_one_in(&random, 3) ? 25 : 0;
        if (source.spec.kind == COLLIDE_RAY && rng_one_in(&random, 3))
            source.spec.value_count = 2;
        collide_affine map = random_map(&random, is_similarity);
        collide_ring hole;
        collide_vec points[FIGURE_MAX_POINTS];
        collide_spec spec = figure_spec(&source, &hole);
        assert_int_equal(collide_spec_transform(&spec, map, points, &hole, NULL), COLLIDE_OK);
        double t = rng_real(&random, 0, 1);
        figure from = figure_at_time(source, t), to = figure_at_time(figure_of(spec), t);
        for (int i = 0; i < 8; i++)
            assert_maps_into(&from, &to, map, random_vec(&random, 10, GRAIN_REAL));
    }
}

static collide_spec image_of(collide_spec spec, collide_affine map) {
    static collide_vec corners[4];
    assert_int_equal(collide_spec_transform(&spec, map, corners, NULL, NULL), COLLIDE_OK);
    return spec;
}

static void assert_upright(collide_spec spec, collide_kind kind, const double values[4]) {
    assert_int_equal(spec.kind, kind);
    assert_near(spec.angle, 0, 0);
    for (unsigned i = 0; i < spec.value_count; i++)
        assert_near(spec.values[i], values[i], 0);
}

static void images_are_as_simple_as_they_can_be(void **state) {
    (void)state;
    collide_spec rect = collide_spec_rect(1, 2, 3, 4), circle = collide_spec_circle(1, 2, 3);
    collide_affine flip = {-2, 0, 0, 1, 10, 0}, swap = {0, 1, 1, 0, 0, 0};
    collide_affine turn = collide_affine_rotation(30, (collide_vec){5, 5});
    assert_upright(image_of(rect, flip), COLLIDE_RECT, (double[]){2, 2, 6, 4});
    assert_upright(image_of(rect, swap), COLLIDE_RECT, (double[]){2, 1, 4, 3});
    assert_upright(image_of(collide_spec_box(1, 2, 4, 6), flip), COLLIDE_BOX, (double[]){2, 2, 8, 6});
    assert_upright(image_of(circle, flip), COLLIDE_ELLIPSE, (double[]){8, 2, 6, 3});
    assert_int_equal(image_of(circle, turn).kind, COLLIDE_CIRCLE);
    assert_int_equal(image_of(circle, skew).kind, COLLIDE_ELLIPSE);
    assert_int_equal(image_of(rect, turn).kind, COLLIDE_RECT);
    assert_int_equal(image_of(rect, skew).kind, COLLIDE_POLYGON);
}

static void assert_refused(collide_spec spec, collide_affine map, const char *key) {
    collide_error error;
    double first = spec.values[0];
    assert_int_equal(collide_spec_transform(&spec, map, NULL, NULL, &error), COLLIDE_INVALID);
    assert_string_equal(error.key, key);
    assert_near(spec.values[0], first, 0);
}

static void what_no_spec_describes_is_refused(void **state) {
    (void)state;
    collide_spec spinning = collide_spec_segment(1, 1, 2, 2);
    spinning.spin = 10;
    assert_refused(spinning, skew, "spin");
    assert_refused(collide_spec_capsule(1, 1, 2, 2, 1), skew, "");
    assert_refused(collide_spec_circle(1, 1, -1), skew, "r");
    assert_refused(collide_spec_rect(1, 1, 2, 2), skew, "points");
    assert_refused(collide_spec_point(1, 1), (collide_affine){0}, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(images_hold_the_images_of_points),
        cmocka_unit_test(images_are_as_simple_as_they_can_be),
        cmocka_unit_test(what_no_spec_describes_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
