#include "pair/models.h"

#include "math/vec.h"
#include "support/testing.h"

enum {
    MOST_POINTS = 200,
    MOST_PARTS = 24
};

static void pose_spec(collide_spec *spec, const collide_placement *placement) {
    spec->angle += placement->angle;
    spec->move = placement->move;
    spec->spin = placement->spin;
    spec->has_motion = placement->has_motion;
}

static collide_shape *build_union(model *source, Vec offset, const collide_spec *spec) {
    collide_shape *parts[MOST_PARTS], *whole = NULL;
    size_t count = (size_t)rng_int(&source->seed, 2, rng_one_in(&source->seed, 4) ? MOST_PARTS : 4);
    for (size_t i = 0; i < count; i++) {
        figure_kind kind;
        do
            kind = (figure_kind)rng_int(&source->seed, 0, KIND_COUNT - 1);
        while (kind == KIND_RAY || kind == KIND_LINE);
        figure part =
            figure_scaled(random_figure(&source->seed, kind, source->numbers), count > 4 ? 0.25 : 1);
        part = figure_moved(part,
                            vec_add(offset, random_vec(&source->seed, count > 4 ? 4 : 0, source->numbers)));
        parts[i] = figure_build(&part);
    }
    assert_int_equal(collide_shape_new_union(spec, parts, count, &whole, NULL), COLLIDE_OK);
    for (size_t i = 0; i < count; i++)
        collide_shape_free(parts[i]);
    return whole;
}

static collide_shape *build_path(model *source, Vec offset, const collide_spec *spec) {
    collide_command commands[6];
    collide_path path = {commands, (size_t)rng_int(&source->seed, 3, 6)};
    for (size_t i = 0; i < path.count; i++) {
        commands[i] = (collide_command){.radii = {6, 5}, .sweep = rng_one_in(&source->seed, 2)};
        commands[i].verb =
            i == 0 ? COLLIDE_MOVE_TO : (collide_verb)rng_int(&source->seed, COLLIDE_LINE_TO, COLLIDE_ARC_TO);
        commands[i].to = vec_add(offset, random_vec(&source->seed, 3, GRAIN_REAL));
        for (int end = 0; end < 2; end++)
            commands[i].control[end] = vec_add(offset, random_vec(&source->seed, 4, GRAIN_REAL));
    }
    collide_fill_rule rule =
        (collide_fill_rule)rng_int(&source->seed, COLLIDE_FILL_NONZERO, COLLIDE_FILL_NONE);
    collide_shape *shape = NULL;
    assert_int_equal(collide_shape_new_path(spec, &path, rule, &shape, NULL), COLLIDE_OK);
    return shape;
}

static collide_spec ring_spec(model *source, Vec centre, Vec points[MOST_POINTS]) {
    size_t count = (size_t)rng_int(&source->seed, 5, source->kind == MODEL_CONVEX ? 60 : MOST_POINTS);
    bool is_spiral = source->kind == MODEL_SPIRAL;
    Vec stretch = {rng_real(&source->seed, 0.3, 1), rng_real(&source->seed, 0.3, 1)};
    for (size_t i = 0; i < count; i++) {
        double share = ((double)i + rng_real(&source->seed, 0, 0.5)) / (double)count;
        double radius = source->kind == MODEL_STAR ? rng_real(&source->seed, 3, 4)
                        : is_spiral                ? 3 + share
                                                   : 4;
        Vec point = vec_scale(turn_of_degrees(is_spiral ? 91 * (double)i : 360 * share), radius);
        points[i] = vec_add(centre, vec(stretch.x * point.x, stretch.y * point.y));
    }
    return (is_spiral ? collide_spec_polyline : collide_spec_polygon)(points, count);
}

static collide_spec other_spec(model *source, Vec offset, Vec points[MOST_POINTS]) {
    Vec at = vec_add(offset, random_vec(&source->seed, 2, source->numbers));
    double size = rng_int(&source->seed, 1, 4), from = 15 * rng_int(&source->seed, -24, 24);
    double to = from + 15 * rng_int(&source->seed, 1, 22);
    switch (source->kind) {
    case MODEL_ARC:
        return collide_spec_arc(at.x, at.y, size, from, to);
    case MODEL_SECTOR:
        return collide_spec_sector(at.x, at.y, size, from, to);
    case MODEL_ROUNDRECT:
        return collide_spec_roundrect(at.x, at.y, size + 2, 3, 1);
    case MODEL_UNION:
    case MODEL_PATH:
        return (collide_spec){.kind = source->kind == MODEL_PATH ? COLLIDE_PATH : COLLIDE_UNION};
    default:
        return ring_spec(source, at, points);
    }
}

collide_shape *model_build(model source, collide_vec offset, const collide_placement *placement) {
    if (source.kind < KIND_COUNT) {
        figure made =
            figure_moved(random_figure(&source.seed, (figure_kind)source.kind, source.numbers), offset);
        pose_spec(&made.spec, placement);
        return figure_build(&made);
    }
    Vec points[MOST_POINTS];
    collide_spec spec = other_spec(&source, offset, points);
    pose_spec(&spec, placement);
    if (source.kind == MODEL_UNION || source.kind == MODEL_PATH)
        return (source.kind == MODEL_UNION ? build_union : build_path)(&source, offset, &spec);
    collide_shape *shape = NULL;
    assert_int_equal(collide_shape_new(&spec, &shape, NULL), COLLIDE_OK);
    return shape;
}
