/* collide_shape_outline and collide_path_transform. Paths are sampled by SVG's own rules, and the samples are
 * tested against the shape. */
#include <math.h>

#include "support/generate.h"
#include "support/testing.h"

enum {
    CASES = 3000,
    SAMPLES = 4
};

static const collide_rect window = {-40, -30, 80, 60};

static collide_path outline_of(collide_spec spec, double t) {
    figure source = figure_of(spec);
    collide_shape *shape = figure_build(&source);
    collide_path path;
    assert_int_equal(collide_shape_outline(shape, t, &window, &path), COLLIDE_OK);
    collide_shape_free(shape);
    return path;
}

static void assert_verbs(collide_path path, const char *letters) {
    char found[32] = "";
    assert_true(path.count < sizeof found);
    for (size_t i = 0; i < path.count; i++)
        found[i] = "MLCAZ"[path.commands[i].verb];
    assert_string_equal(found, letters);
    collide_path_free(&path);
    assert_true(path.count == 0 && !path.commands);
}

/* In the plane where the ellipse is the unit circle, the centre lies to one side of the chord's middle. */
static collide_vec on_arc(collide_vec from, const collide_command *arc, double s) {
    collide_affine stretch = {arc->radii.x, 0, 0, arc->radii.y, 0, 0};
    collide_affine turn = collide_affine_rotation(arc->angle, (collide_vec){0, 0});
    collide_vec chord = {arc->to.x - from.x, arc->to.y - from.y};
    chord = collide_affine_apply(collide_affine_rotation(-arc->angle, (collide_vec){0, 0}), chord);
    chord = (collide_vec){chord.x / arc->radii.x, chord.y / arc->radii.y};
    double length = hypot(chord.x, chord.y), side = arc->sweep ? 1 : -1;
    assert_false(arc->large);
    assert_true(length <= sqrt(2) + 1e-9); /* a quarter turn */
    double rise = side * sqrt(1 - length * length / 4) / length;
    collide_vec centre = {chord.x / 2 - chord.y * rise, chord.y / 2 + chord.x * rise};
    double degrees = side * s * asin(length / 2) * (360 / M_PI);
    collide_vec step = collide_affine_apply(collide_affine_rotation(degrees, centre), (collide_vec){0, 0});
    step = collide_affine_apply(collide_affine_compose(turn, stretch), step);
    return (collide_vec){from.x + step.x, from.y + step.y};
}

static collide_vec between(collide_vec a, collide_vec b, double s) {
    return (collide_vec){a.x + (b.x - a.x) * s, a.y + (b.y - a.y) * s};
}

static collide_vec sample(collide_path path, size_t index, double s) {
    const collide_command *command = &path.commands[index];
    if (command->verb == COLLIDE_MOVE_TO)
        return command->to;
    collide_vec from = command[-1].to;
    if (command->verb == COLLIDE_ARC_TO)
        return on_arc(from, command, s);
    if (command->verb != COLLIDE_CUBIC_TO)
        return between(from, command->to, s);
    collide_vec middle = between(command->control[0], command->control[1], s);
    return between(between(between(from, command->control[0], s), middle, s),
                   between(middle, between(command->control[1], command->to, s), s), s);
}

static figure random_mover(rng *random, uint64_t index) {
    grain numbers = rng_one_in(random, 3) ? GRAIN_WHOLE : GRAIN_REAL;
    figure mover = random_figure(random, (figure_kind)(index % KIND_PLAIN_COUNT), numbers);
    mover.spec.move = random_vec(random, 5, numbers);
    mover.spec.spin = rng_one_in(random, 2) ? random_spin(random, numbers) : 0;
    return mover;
}

static void assert_on_boundary(const figure *still, collide_vec point) {
    figure probe = figure_of(collide_spec_point(point.x, point.y));
    collide_result answer = answer_of_pair(still, &probe, COLLIDE_FIELD_DEPTH | COLLIDE_FIELD_DISTANCE);
    double depth = answer.fields & COLLIDE_FIELD_DEPTH ? answer.depth : 0;
    double distance = answer.fields & COLLIDE_FIELD_DISTANCE ? answer.distance : 0;
    assert_of_pair(depth + distance < 1e-9, "the outline lies on the boundary", still, &probe);
}

static void outlines_lie_on_the_posed_shape(void **state) {
    (void)state;
    for (uint64_t index = 0; index < CASES; index++) {
        rng random = rng_for_case(1, index);
        figure mover = random_mover(&random, index);
        double t = rng_real(&random, 0, 1);
        figure still = figure_at_time(mover, t);
        collide_shape *moving = figure_build(&mover), *posed = figure_build(&still);
        collide_path path;
        assert_int_equal(collide_shape_outline(moving, t, &window, &path), COLLIDE_OK);
        assert_true(path.count >= 2);
        assert_int_equal(path.commands[path.count - 1].verb == COLLIDE_CLOSE, collide_shape_is_solid(moving));
        for (size_t i = 0; i < path.count * SAMPLES; i++)
            assert_on_boundary(&still, sample(path, i / SAMPLES, (double)(i % SAMPLES + 1) / SAMPLES));
        collide_rect found, expected;
        assert_int_equal(collide_shape_bounds_at(moving, t, &found), collide_shape_bounds(posed, &expected));
        assert_vec_near(((collide_vec){found.x, found.y}), expected.x, expected.y, 1e-9);
        assert_vec_near(((collide_vec){found.w, found.h}), expected.w, expected.h, 1e-9);
        collide_path_free(&path);
        collide_shape_free(moving);
        collide_shape_free(posed);
    }
}

static void mapping_a_path_maps_its_points(void **state) {
    (void)state;
    for (uint64_t index = 0; index < CASES; index++) {
        rng random = rng_for_case(2, index);
        figure mover = random_mover(&random, index);
        collide_affine map = {rng_real(&random, 1, 3) * (index % 5 ? 1 : -1),
                              rng_real(&random, -0.9, 0.9),
                              rng_real(&random, -0.9, 0.9),
                              rng_real(&random, 1, 3),
                              7,
                              -2};
        collide_ring hole;
        collide_path path = outline_of(figure_spec(&mover, &hole), 0.5);
        collide_path image = outline_of(figure_spec(&mover, &hole), 0.5);
        assert_int_equal(collide_path_transform(&image, map), COLLIDE_OK);
        for (size_t i = 0; i < path.count; i++) {
            collide_vec expected = collide_affine_apply(map, sample(path, i, 0.3));
            assert_vec_near(sample(image, i, 0.3), expected.x, expected.y, 1e-9);
        }
        collide_path_free(&path);
        collide_path_free(&image);
    }
}

static void only_a_solid_is_closed(void **state) {
    (void)state;
    const collide_vec loop[] = {{0, 0}, {9, 0}, {0, 9}, {0, 0}}, gap[] = {{1, 1}, {2, 1}, {1, 2}};
    collide_spec pierced = collide_spec_polygon(loop, 3);
    pierced.holes = &(collide_ring){gap, 3};
    pierced.hole_count = 1;
    assert_verbs(outline_of(pierced, 0), "MLLZMLLZ");
    assert_verbs(outline_of(collide_spec_polyline(loop, 4), 0), "MLLL");
    assert_verbs(outline_of(collide_spec_bezier(loop, 4), 0), "MC");
    assert_verbs(outline_of(collide_spec_circle(1, 2, 3), 0), "MAAAAZ");
    assert_verbs(outline_of(collide_spec_circle(1, 2, 0), 0), "ML");
    assert_verbs(outline_of(collide_spec_capsule(0, 0, 4, 0, 1), 0), "MAALAAZ");
}

static void rays_and_lines_are_clipped(void **state) {
    (void)state;
    collide_path ray = outline_of(collide_spec_ray(1, 2, 0, 5), 0);
    assert_vec_near(ray.commands[0].to, 1, 2, 0);
    assert_vec_near(ray.commands[1].to, 1, 30, 0);
    assert_verbs(ray, "ML");
    collide_path line = outline_of(collide_spec_line(100, 100, 101, 101), 0);
    assert_vec_near(line.commands[0].to, -30, -30, 1e-12);
    assert_vec_near(line.commands[1].to, 30, 30, 1e-12);
    assert_verbs(line, "ML");
    assert_verbs(outline_of(collide_spec_ray(50, 0, 1, 0), 0), "");
    assert_verbs(outline_of(collide_spec_line(0, 31, 1, 31), 0), "");
}

static void bad_arguments_are_refused(void **state) {
    (void)state;
    figure ray = figure_of(collide_spec_ray(0, 0, 1, 0));
    collide_shape *shape = figure_build(&ray);
    collide_path path;
    assert_int_equal(collide_shape_outline(shape, 0, NULL, &path), COLLIDE_INVALID);
    assert_int_equal(collide_shape_outline(shape, NAN, &window, &path), COLLIDE_INVALID);
    assert_int_equal(collide_shape_outline(NULL, 0, &window, &path), COLLIDE_INVALID);
    assert_int_equal(path.count, 0);
    assert_int_equal(collide_path_transform(&path, (collide_affine){1, 2, 2, 4, 0, 0}), COLLIDE_INVALID);
    assert_int_equal(collide_path_transform(&path, (collide_affine){1, 0, 0, 1, NAN, 0}), COLLIDE_INVALID);
    collide_shape_free(shape);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(outlines_lie_on_the_posed_shape), cmocka_unit_test(mapping_a_path_maps_its_points),
        cmocka_unit_test(only_a_solid_is_closed),          cmocka_unit_test(rays_and_lines_are_clipped),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
