/* A built shape as a path. It reads only the chains of the Outline, so it knows no form but the endless ones.
 */
#include "path/shape_outline.h"

#include "math/interval.h"
#include "path/affine.h"

#include <stdlib.h>

static void append(collide_path *path, collide_command command) {
    path->commands[path->count++] = command;
}

/* An Arc never turns back in x or y, so it is at most a quarter turn. */
static collide_command elliptical_arc(const Arc *arc, Vec to) {
    const Vec *terms = arc->curve->terms; /* twice two conjugate radii: see curve_of_half_ellipse */
    EllipseAxes axes = ellipse_axes(vec_scale(terms[0], 0.5), vec_scale(terms[1], 0.5));
    return (collide_command){
        .verb = COLLIDE_ARC_TO, .to = to, .radii = axes.radii, .angle = axes.angle, .sweep = arc->bend > 0};
}

/* The stretch of a cubic between two values of its parameter, from Hermite form to Bezier form. */
static collide_command cubic(const Curve *curve, double start, double end, Vec from, Vec to) {
    double third = (end - start) / 3;
    return (collide_command){.verb = COLLIDE_CUBIC_TO,
                             .to = to,
                             .control = {vec_step(from, curve_velocity(curve, start), third),
                                         vec_step(to, curve_velocity(curve, end), -third)}};
}

/* Appends one command, and returns the last edge that it covers: the arcs of a cubic are joined again. */
static uint32_t append_edges(collide_path *path, const PosedOutline *posed, uint32_t edge,
                             uint32_t chain_end) {
    const Arc *arc = posed_arc(posed, edge), *arcs = posed->outline->arcs;
    Vec from = posed_point(posed, edge), to = posed_point(posed, edge + 1);
    if (!arc) {
        append(path, (collide_command){.verb = COLLIDE_LINE_TO, .to = to});
    } else if (arc->curve->is_ellipse) {
        append(path, elliptical_arc(arc, to));
    } else {
        while (edge < chain_end && arcs[edge + 1].curve == arc->curve &&
               arcs[edge + 1].t[0] == arcs[edge].t[1])
            edge++;
        append(path, cubic(arc->curve, arc->t[0], arcs[edge].t[1], from, posed_point(posed, edge + 1)));
    }
    return edge;
}

static void append_chain(collide_path *path, const PosedOutline *posed, const Chain *chain) {
    uint32_t first = bare_chain(chain).first, last = bare_chain(chain).last;
    Vec start = posed_point(posed, first);
    append(path, (collide_command){.verb = COLLIDE_MOVE_TO, .to = start});
    for (uint32_t edge = first; edge <= last; edge++)
        edge = append_edges(path, posed, edge, last);
    if (chain->kind != CHAIN_SOLID)
        return;
    path->count -= path->commands[path->count - 1].verb == COLLIDE_LINE_TO; /* closing draws that line */
    append(path, (collide_command){.verb = COLLIDE_CLOSE, .to = start});
}

collide_status path_of_outline(const PosedOutline *posed, collide_path *path) {
    const Outline *outline = posed->outline;
    path->commands =
        calloc(outline_edge_count(outline) + 2 * (size_t)outline->chain_count, sizeof *path->commands);
    if (!path->commands)
        return COLLIDE_NO_MEMORY;
    for (uint32_t i = 0; i < outline->chain_count; i++)
        if (outline->chains[i].kind != CHAIN_SEAL)
            append_chain(path, posed, &outline->chains[i]);
    return COLLIDE_OK;
}

/* Liang-Barsky clipping. */
static collide_status path_of_endless(const Shape *shape, Pose pose, const collide_rect *clip,
                                      collide_path *path) {
    if (!clip || !isfinite(clip->x + clip->w) || !isfinite(clip->y + clip->h))
        return COLLIDE_INVALID;
    Vec origin = pose_apply(pose, shape->as.endless.origin);
    Vec direction = vec_turn(shape->as.endless.direction, pose.turn);
    Aabb box = aabb_of_rect(*clip);
    Interval range = {shape->form == FORM_RAY ? 0 : -INFINITY, INFINITY};
    range = interval_while_meeting(range, (Interval){origin.x, origin.x}, direction.x,
                                   (Interval){box.min.x, box.max.x});
    range = interval_while_meeting(range, (Interval){origin.y, origin.y}, direction.y,
                                   (Interval){box.min.y, box.max.y});
    if (range.low > range.high)
        return COLLIDE_OK;
    Tracing tracing;
    Vec ends[] = {vec_step(origin, direction, range.low), vec_step(origin, direction, range.high)};
    PosedOutline posed = posed_identity(trace_spans(&tracing, ends, &direction, 1));
    return path_of_outline(&posed, path);
}

collide_status collide_shape_outline(const collide_shape *shape, double t, const collide_rect *clip,
                                     collide_path *path) {
    if (path)
        *path = (collide_path){NULL, 0};
    if (!shape || !path || !(fabs(t) <= COLLIDE_MAX_NUMBER))
        return COLLIDE_INVALID;
    if (shape_is_empty(shape))
        return COLLIDE_OK;
    if (shape_is_endless(shape))
        return path_of_endless(shape, shape_pose_at(shape, t), clip, path);
    Tracing tracing;
    Outline *copy = NULL;
    Budget budget = budget_start();
    PosedOutline posed = posed_shape_turned(shape, shape_pose_at(shape, t), &tracing, &copy, &budget);
    collide_status status = budget_ok(&budget) ? path_of_outline(&posed, path) : budget.status;
    free(copy);
    return status;
}
