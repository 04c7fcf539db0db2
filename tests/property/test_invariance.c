/* The same question, asked another way, gets the same answer. */
#include "property/comparison.h"

enum {
    STILL_CASES = 40,
    MOVING_CASES = 4
};

static void compare_mapped(trial *t, similarity map) {
    compare(t, figure_mapped(t->pair.a, map), figure_mapped(t->pair.b, map), (rephrasing){.map = map},
            COLLIDE_FIELD_COMMON - 1);
}

static void swapping(trial *t) {
    compare(t, t->pair.b, t->pair.a, (rephrasing){.map.factor = 1, .swapped = true},
            COLLIDE_FIELD_COMMON - 1);
}

static void quarter_turning(trial *t) {
    compare_mapped(t, (similarity){.factor = 1, .quarter_turn = true});
}

static void mirroring(trial *t) {
    compare_mapped(t, (similarity){.factor = 1, .mirror = true});
}

static void scaling_down(trial *t) {
    compare_mapped(t, (similarity){.factor = 1e-6});
}

static void scaling_up(trial *t) {
    compare_mapped(t, (similarity){.factor = 1e6});
}

static void shifting_far(trial *t) {
    compare_mapped(t, (similarity){.factor = 1, .shift = {1e7, -1e7}});
}

static void asking_for_fewer_fields(trial *t) {
    compare(t, t->pair.a, t->pair.b, SAME, 0);
    compare(t, t->pair.a, t->pair.b, SAME, COLLIDE_FIELDS_DEFAULT);
    compare(t, t->pair.a, t->pair.b, SAME, 1U << rng_int(&t->random, 0, 13));
}

static collide_vec between(const double *ends, double share) {
    return (collide_vec){ends[0] + (ends[2] - ends[0]) * share, ends[1] + (ends[3] - ends[1]) * share};
}

/* The same set of points as another kind of shape; `style` is 0, 1 or 2. */
static collide_spec twin_spec(const figure *source, int style, collide_vec points[4]) {
    const double *v = source->spec.values;
    switch (source->spec.kind) {
    case COLLIDE_POINT:
        return style ? collide_spec_segment(v[0], v[1], v[0], v[1]) : collide_spec_circle(v[0], v[1], 0);
    case COLLIDE_CIRCLE:
        return style ? collide_spec_ellipse(v[0], v[1], v[2], v[2])
                     : collide_spec_capsule(v[0], v[1], v[0], v[1], v[2]);
    case COLLIDE_SEGMENT:
        points[0] = between(v, 0);
        points[1] = between(v, 0.25);
        points[2] = between(v, style == 2 ? 0.5 : 1);
        points[3] = between(v, 1);
        return style ? collide_spec_bezier(points, 2 + (size_t)style) : collide_spec_polyline(points, 3);
    case COLLIDE_RECT:
        points[0] = (collide_vec){v[0], v[1]};
        points[1] = (collide_vec){v[0] + v[2], v[1]};
        points[2] = (collide_vec){v[0] + v[2], v[1] + v[3]};
        points[3] = (collide_vec){v[0], v[1] + v[3]};
        return collide_spec_polygon(points, 4);
    default: /* a parabola */
        points[0] = (collide_vec){v[0], v[1]};
        points[1] = (collide_vec){v[0] + v[2] * v[6] / 2, v[1] + v[3] * v[6] / 2};
        points[2] =
            (collide_vec){v[0] + (v[2] + v[4] * v[6] / 2) * v[6], v[1] + (v[3] + v[5] * v[6] / 2) * v[6]};
        return collide_spec_bezier(points, 3);
    }
}

static figure twin_of(trial *t, figure source) {
    collide_kind kind = source.spec.kind;
    if (kind != COLLIDE_POINT && kind != COLLIDE_CIRCLE && kind != COLLIDE_SEGMENT && kind != COLLIDE_RECT &&
        kind != COLLIDE_PARABOLA)
        return source;
    collide_vec points[4];
    figure twin = figure_of(twin_spec(&source, rng_int(&t->random, 0, 2), points));
    figure_copy_placing(&twin, &source);
    return twin;
}

static void writing_a_shape_as_another_kind(trial *t) {
    figure a = twin_of(t, t->pair.a);
    compare(t, a, twin_of(t, t->pair.b), SAME, COLLIDE_FIELD_COMMON - 1);
}

static void adding_one_move_to_both(trial *t) {
    collide_vec extra = random_vec(&t->random, 9, t->pair.numbers);
    figure a = t->pair.a, b = t->pair.b;
    a.spec.move = vec_add(a.spec.move, extra);
    b.spec.move = vec_add(b.spec.move, extra);
    compare(t, a, b, SAME, COLLIDE_FIELDS_DEFAULT & ~COLLIDE_FIELD_POINT);
}

int main(void) {
    static property properties[] = {
        STILL_AND_MOVING(swapping),
        STILL_AND_MOVING(quarter_turning),
        STILL_AND_MOVING(mirroring),
        STILL_AND_MOVING(scaling_down),
        STILL_AND_MOVING(scaling_up),
        STILL_AND_MOVING(asking_for_fewer_fields),
        STILL_AND_MOVING(writing_a_shape_as_another_kind),
        {"still_" NAMED(shifting_far), STILL, STILL_CASES},
        {"moving_" NAMED(adding_one_move_to_both), MOVING, 2 * MOVING_CASES},
    };
    return run_properties(properties, sizeof properties / sizeof *properties);
}
