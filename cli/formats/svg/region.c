#include "formats/svg/region.h"

#include <math.h>

static void empty(region *points) {
    collide_shape_free(points->shape);
    *points = (region){0};
}

/* Leaves the closed subpaths, and tells whether there were others. */
static bool drop_thin(collide_path *outline) {
    size_t kept = 0, start = 0, count = outline->count;
    for (size_t i = 0; i < count; i++) {
        start = outline->commands[i].verb == COLLIDE_MOVE_TO ? i : start;
        if (outline->commands[i].verb != COLLIDE_CLOSE)
            continue;
        memmove(outline->commands + kept, outline->commands + start,
                (i + 1 - start) * sizeof *outline->commands);
        kept += i + 1 - start;
    }
    outline->count = kept;
    return kept < count;
}

/* Describes the shape by its outline, unless it `is_described` and loses nothing. */
static bool finish(reading *in, region *points, bool keeps_thin, bool is_described) {
    collide_path outline;
    must_succeed(collide_shape_outline(points->shape, 0, NULL, &outline));
    bool has_lost = !keeps_thin && drop_thin(&outline), is_empty = outline.count == 0;
    if (has_lost || is_empty)
        empty(points);
    if (!is_empty && (has_lost || !is_described))
        points->description = shape_path_of(in->memory, &outline, COLLIDE_FILL_CLOSED);
    collide_path_free(&outline);
    return is_empty || points->shape || (points->shape = rebuild_shape(&points->description, &in->why));
}

bool region_fill(reading *in, shape_input figure, collide_fill_rule rule, collide_affine map,
                 region *filled) {
    bool is_path = figure.spec.kind == COLLIDE_PATH || rule == COLLIDE_FILL_NONE;
    *filled = (region){0};
    if (is_path)
        figure = (shape_input){.spec.kind = COLLIDE_PATH, .path = figure.path, .fill_rule = rule};
    else
        figure = (shape_input){.spec = figure.spec};
    if (!(is_path ? collide_path_transform(&figure.path, map) == COLLIDE_OK
                  : shape_transform(in, &figure, map)))
        return problem_set(&in->why, "its transforms scale or move it beyond the range of numbers");
    *filled = (region){figure, rebuild_shape(&figure, &in->why)};
    return filled->shape && (!is_path || rule == COLLIDE_FILL_NONE || finish(in, filled, false, true));
}

/* A filled circle stays one under its stroke, and so does a rect with sharp corners. */
static bool grow_plain_kind(collide_spec *spec, const collide_stroke *stroke) {
    double *v = spec->values, width = stroke->width;
    bool is_mitred = stroke->join == COLLIDE_JOIN_MITER && stroke->miter_limit >= M_SQRT2;
    if (spec->kind == COLLIDE_CIRCLE)
        v[2] += width / 2;
    else if (spec->kind == COLLIDE_RECT && is_mitred)
        *spec = collide_spec_rect(v[0] - width / 2, v[1] - width / 2, v[2] + width, v[3] + width);
    else
        return false;
    return true;
}

bool region_stroke(reading *in, shape_input figure, collide_fill_rule rule, const collide_stroke *stroke,
                   region *stroked) {
    if (rule != COLLIDE_FILL_NONE && grow_plain_kind(&figure.spec, stroke))
        return region_fill(in, figure, rule, *stroke->map, stroked);
    collide_error error;
    *stroked = (region){0};
    if (collide_shape_new_stroke(NULL, &figure.path, rule, stroke, &stroked->shape, &error) == COLLIDE_OK)
        return finish(in, stroked, false, false);
    problem_set(&in->why, "%s", error.message);
    return problem_in_key(&in->why, "stroke");
}

bool region_clip(reading *in, region *cut, const clip *clips) {
    for (; clips && cut->shape; clips = clips->outer) {
        bool is_inside = false, is_thin = !collide_shape_is_solid(cut->shape);
        if (clips->shape &&
            collide_hits(clips->shape, cut->shape, &(collide_query){.inside = true}, &is_inside) ==
                COLLIDE_OK &&
            is_inside)
            continue;
        collide_shape *common = NULL;
        collide_error error;
        bool has_failed = clips->shape && collide_shape_new_intersection(cut->shape, clips->shape, &common,
                                                                         &error) != COLLIDE_OK;
        empty(cut);
        cut->shape = common;
        if (has_failed) {
            problem_set(&in->why, "%s", error.message);
            return problem_in_key(&in->why, "clip-path");
        }
        if (common && !finish(in, cut, is_thin, false))
            return false;
    }
    return true;
}
