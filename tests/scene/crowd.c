#include "scene/crowd.h"

#include <stdlib.h>

#include "support/testing.h"

enum {
    FIELD = 30 /* half the side of the area that the shapes are spread over */
};

static figure any_figure(rng *random, grain numbers) {
    figure made = random_figure(random, (figure_kind)rng_int(random, 0, KIND_COUNT - 1), numbers);
    return figure_moved(made, random_vec(random, FIELD, numbers));
}

static figure moving_figure(rng *random, grain numbers) {
    figure made = any_figure(random, numbers);
    if (rng_one_in(random, 3))
        made.spec.move = random_vec(random, FIELD, numbers);
    if (rng_one_in(random, 16) && made.spec.kind != COLLIDE_RAY && made.spec.kind != COLLIDE_LINE) {
        made.spec.spin = random_spin(random, numbers);
        made.spec.spin /= rng_one_in(random, 2) ? 1 : 64;
    }
    return made;
}

static figure straw(rng *random, grain numbers) {
    collide_vec at = random_vec(random, FIELD, numbers);
    double length = rng_int(random, 5, 2 * FIELD);
    collide_vec bent[] = {at, {at.x + length / 2, at.y + 0.5}, {at.x + length, at.y}};
    collide_spec choices[] = {
        collide_spec_segment(at.x, at.y, at.x + length, at.y),
        collide_spec_rect(at.x, at.y, 0.25, length),
        collide_spec_capsule(at.x, at.y, at.x + length, at.y + length, 0.125),
        collide_spec_polygon(bent, 3),
        collide_spec_polyline(bent, 3),
        collide_spec_ray(at.x, at.y, 1, 1),
        collide_spec_line(at.x, at.y, at.x + 1, at.y),
    };
    collide_spec spec = choices[rng_int(random, 0, 6)];
    spec.angle = rng_one_in(random, 4) ? rng_real(random, 0, 360) : 45 * rng_int(random, 0, 3);
    return figure_of(spec);
}

static figure tile(rng *random) {
    collide_vec cell = random_vec(random, 8, GRAIN_WHOLE);
    return figure_of(collide_spec_rect(cell.x / 10, cell.y / 10, 0.1, 0.1));
}

static figure distant_figure(rng *random, grain numbers) {
    collide_vec at = random_vec(random, FIELD, numbers);
    if (rng_one_in(random, 20))
        return figure_of(collide_spec_box(-1e14, -1e14, 1e9 + at.x, 1e9 + at.y));
    double shift = rng_one_in(random, 2) ? 1e9 : 0;
    return figure_of(collide_spec_circle(shift + at.x, shift + at.y, rng_int(random, 0, 3)));
}

figure crowd_figure(rng *random, crowd_style style, grain numbers) {
    switch (style) {
    case CROWD_MOVING:
        return moving_figure(random, numbers);
    case CROWD_STRAWS:
        return straw(random, numbers);
    case CROWD_TILES:
        return tile(random);
    case CROWD_DISTANT:
        return distant_figure(random, numbers);
    default:
        return any_figure(random, numbers);
    }
}

crowd *crowd_new(rng *random, crowd_style style, grain numbers, size_t count, int groups) {
    crowd *made = calloc(1, sizeof *made);
    assert_non_null(made);
    made->count = count;
    for (size_t i = 0; i < count; i++) {
        made->figures[i] = crowd_figure(random, style, numbers);
        made->shapes[i] = figure_build(&made->figures[i]);
        made->groups[i] = (uint32_t)rng_int(random, 0, groups - 1) * 0x01010101U;
    }
    collide_scene_spec spec = {
        .shapes = made->shapes, .count = count, .groups = groups > 1 ? made->groups : NULL};
    assert_int_equal(collide_scene_new(&spec, &made->scene), COLLIDE_OK);
    return made;
}

void crowd_free(crowd *shapes) {
    collide_scene_free(shapes->scene);
    for (size_t i = 0; i < shapes->count; i++)
        collide_shape_free(shapes->shapes[i]);
    free(shapes);
}
