#include "property/laws.h"

#include "property/comparison.h"
#include "support/rewrite.h"

/* Most decimal pairs are put on a map, which must not change their answer either. */
static void choose_frame(trial *t) {
    if (!t->is_decimal)
        move_to_any_frame(t);
    else if (!rng_one_in(&t->random, 8))
        compare_shifted(t, random_offset(&t->random));
}

/* ---- Where the pair lies, and how it is asked about, does not matter ---- */

static void compare_mapped(trial *t, similarity map) {
    choose_frame(t);
    compare(t, figure_mapped(t->pair.a, map), figure_mapped(t->pair.b, map), (rephrasing){.map = map},
            COLLIDE_FIELDS_ALL);
}

static void swapping(trial *t) {
    choose_frame(t);
    compare(t, t->pair.b, t->pair.a, (rephrasing){.map.factor = 1, .swapped = true}, COLLIDE_FIELDS_ALL);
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
    compare_shifted(t, vec(1e7, -1e7));
}

static void asking_for_fewer_fields(trial *t) {
    choose_frame(t);
    compare(t, t->pair.a, t->pair.b, SAME, 0);
    compare(t, t->pair.a, t->pair.b, SAME, COLLIDE_FIELDS_DEFAULT);
    compare(t, t->pair.a, t->pair.b, SAME, 1U << rng_int(&t->random, 0, 20));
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
    choose_frame(t);
    figure a = twin_of(t, t->pair.a);
    compare(t, a, twin_of(t, t->pair.b), SAME, COLLIDE_FIELDS_ALL);
}

static void adding_one_move_to_both(trial *t) {
    choose_frame(t);
    collide_vec extra = random_vec(&t->random, 9, t->pair.numbers);
    figure a = t->pair.a, b = t->pair.b;
    a.spec.move = vec_add(a.spec.move, extra);
    b.spec.move = vec_add(b.spec.move, extra);
    compare(t, a, b, SAME, COLLIDE_FIELDS_DEFAULT & ~COLLIDE_FIELD_POINT);
}

/* ---- How it was cut does not matter: every answer depends only on the set of points ---- */

typedef figure rewriter(rng *random, const figure *source);

/* Rewrites A, B or both. */
static void compare_rewritten(trial *t, rewriter *rewrite) {
    choose_frame(t);
    int which = rng_int(&t->random, 1, 3);
    figure a = which & 1 ? rewrite(&t->random, &t->pair.a) : t->pair.a;
    figure b = which & 2 ? rewrite(&t->random, &t->pair.b) : t->pair.b;
    compare(t, a, b, SAME, COLLIDE_FIELDS_ALL);
}

static void cutting_into_pieces(trial *t) {
    compare_rewritten(t, figure_cut_up);
}

static void writing_as_a_path(trial *t) {
    compare_rewritten(t, figure_as_path);
}

static figure as_split_path(rng *random, const figure *source) {
    figure path = figure_as_path(random, source);
    return figure_split(random, &path);
}

static void splitting_curves(trial *t) {
    compare_rewritten(t, as_split_path);
}

#define LAW(function, motions, cases)                                                                        \
    { NAMED(function), motions, cases, true }

const property LAWS[LAW_COUNT] = {
    LAW(swapping, STILL | MOVING, 40),
    LAW(quarter_turning, STILL | MOVING, 40),
    LAW(mirroring, STILL | MOVING, 40),
    LAW(scaling_down, STILL | MOVING, 40),
    LAW(scaling_up, STILL | MOVING, 40),
    LAW(shifting_far, STILL | MOVING, 40),
    LAW(asking_for_fewer_fields, STILL | MOVING, 40),
    LAW(writing_a_shape_as_another_kind, STILL | MOVING, 40),
    LAW(adding_one_move_to_both, MOVING, 80),
    LAW(cutting_into_pieces, STILL | MOVING, 10),
    LAW(writing_as_a_path, STILL | MOVING, 10),
    LAW(splitting_curves, STILL | MOVING, 10),
};
