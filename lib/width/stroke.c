/* collide_shape_new_stroke. A map that keeps angles is applied to the path, and any other to the outline of
 * the finished stroke. */
#include "path/affine.h"
#include "path/walk.h"
#include "spec/check.h"
#include "spec/finish.h"
#include "spec/path_shape.h"
#include "spec/reserved.h"
#include "width/offset.h"

#include <string.h>

#define SVG_MITER_LIMIT 4

/* Any longer, and the rounding of two directions would decide where the tip is. */
#define MAX_MITER_LIMIT 1e6

typedef struct Stroking {
    const collide_path *path;
    collide_fill_rule fill_rule;
    collide_stroke stroke;
    Vec x_axis; /* the direction of a subpath of no length */
    const Shape *fill;
} Stroking;

typedef struct SubpathArc {
    OwnedArc owned;
    bool takes_join;
} SubpathArc;

typedef LIST(SubpathArc, 16) SubpathArcs;

/* A command that goes nowhere has no direction, and is passed over. */
static void read_arcs(const collide_path *path, const Subpath *subpath, const Graph *graph,
                      SubpathArcs *arcs) {
    arcs->count = 0;
    for (size_t index = subpath->first; index < subpath->end && budget_spend(graph->budget, 1); index++) {
        CommandArcs drawn;
        command_arcs(path, subpath, index, graph->band, &drawn);
        bool takes_join = true;
        for (const Arc *arc = drawn.arcs; arc < drawn.arcs + drawn.count; arc++) {
            if (!arc->curve && vec_distance(arc->ends[0], arc->ends[1]) <= graph->band)
                continue;
            SubpathArc kept = {.owned.arc = *arc, .takes_join = takes_join};
            if (arc->curve)
                kept.owned.curve = *arc->curve;
            LIST_PUSH(arcs, kept, graph->budget);
            takes_join = false;
        }
    }
}

static void make_spine(const Stroking *stroking, const Subpath *subpath, SubpathArcs *arcs, Spine *spine,
                       Budget *budget) {
    spine->edges.count = 0;
    spine->closed = subpath->closed && arcs->count > 1;
    for (SubpathArc *item = arcs->items; item < arcs->items + arcs->count; item++) {
        Arc *arc = &item->owned.arc;
        arc->curve = arc->curve ? &item->owned.curve : NULL;
        Track track = arc->curve ? track_of_arc(arc, vec(0, 0))
                                 : track_straight(arc->ends[0], arc->ends[1], arc->tangents[0]);
        LIST_PUSH(&spine->edges, ((SpineEdge){.track = track, .takes_join = item->takes_join}), budget);
    }
    SpineEdge dot = {.track = track_straight(subpath->start, subpath->start, stroking->x_axis)};
    if (arcs->count == 0)
        LIST_PUSH(&spine->edges, dot, budget);
}

/* Only what has area: the stroke covers the rest, as far as SVG paints it. */
static void plot_fill(Plotter *plotter, const Shape *fill) {
    if (!shape_is_solid(fill))
        return;
    const Outline *outline = fill->as.poly.outline;
    for (const Chain *chain = outline->chains; chain < outline->chains + outline->chain_count; chain++) {
        plot_move(plotter, outline->points[chain->first]);
        for (uint32_t edge = chain->first; edge <= chain->last && chain->kind == CHAIN_SOLID; edge++) {
            const Arc *arc = outline_arc(outline, edge);
            plot_arc(plotter, arc ? arc : &(Arc){.ends[1] = outline->points[edge + 1]});
        }
    }
}

static void feed_stroke(Graph *graph, const void *input) {
    const Stroking *stroking = input;
    const collide_stroke *stroke = &stroking->stroke;
    Nib nib;
    nib_set(&nib, stroke->width / 2, stroke->cap, stroke->join, stroke->miter_limit);
    Plotter plotter = plotter_on(graph, nib.radius);
    SubpathArcs arcs;
    Spine spine;
    LIST_INIT(&arcs);
    LIST_INIT(&spine.edges);
    bool is_filled = false;
    for (Subpath subpath = {0}; budget_ok(graph->budget) && next_subpath(stroking->path, &subpath);) {
        read_arcs(stroking->path, &subpath, graph, &arcs);
        make_spine(stroking, &subpath, &arcs, &spine, graph->budget);
        if (!budget_ok(graph->budget))
            break;
        bool is_alone = subpath.first == 1 && subpath.end == stroking->path->count;
        is_filled = is_alone && shape_is_solid(stroking->fill) && offset_filled_ring(&plotter, &nib, &spine);
        if (!is_filled)
            offset_both_sides(&plotter, &nib, &spine);
    }
    if (!is_filled)
        plot_fill(&plotter, stroking->fill);
    LIST_FREE(&arcs);
    LIST_FREE(&spine.edges);
}

static collide_status build_nothing(const collide_spec *spec, Shape *shape) {
    *shape = shape_of_nothing();
    shape->pivot = spec->has_pivot ? spec->pivot : shape->pivot;
    return COLLIDE_OK;
}

static collide_status build_unmapped(const collide_spec *spec, Stroking stroking, Shape *shape,
                                     collide_error *error) {
    const collide_path *path = stroking.path;
    double width = stroking.stroke.width, scale = path_scale(path) + width / 2;
    bool has_fill = stroking.fill_rule != COLLIDE_FILL_NONE;
    if (!next_subpath(path, &(Subpath){0}) || (width == 0 && !has_fill))
        return build_nothing(spec, shape);
    if (width / 2 <= LEAST_OFFSET_BANDS * COLLIDE_BAND * scale)
        return path_build(spec, path, stroking.fill_rule, shape, error);
    Shape fill = shape_of_nothing();
    collide_status status = path_check_scale(scale, error);
    if (status == COLLIDE_OK && has_fill)
        status = path_build(&(collide_spec){0}, path, stroking.fill_rule, &fill, error);
    if (status != COLLIDE_OK)
        return status;
    stroking.fill = &fill;
    Budget budget = budget_start();
    OverlayFault fault;
    Outline *outline =
        overlay(&(OverlayJob){RULE_POSITIVE, COLLIDE_BAND * scale, feed_stroke, &stroking}, &budget, &fault);
    shape_release(&fill);
    if (!budget_ok(&budget))
        return refuse_overlay(&budget, &fault, "d", error);
    return outline ? place_outline(spec, outline, shape, error) : build_nothing(spec, shape);
}

static collide_status map_path(collide_path *path, Affine map, collide_error *error) {
    collide_path_transform(path, map);
    return path_check(path, COLLIDE_FILL_NONE, error);
}

static collide_status build_with_path_mapped(const collide_spec *spec, Stroking stroking, Affine map,
                                             Shape *shape, collide_error *error) {
    collide_path copy = {allocate_array(stroking.path->count, sizeof(collide_command)), stroking.path->count};
    if (!copy.commands)
        return reject_no_memory(error);
    memcpy(copy.commands, stroking.path->commands, copy.count * sizeof *copy.commands);
    stroking.path = &copy;
    stroking.x_axis = vec_unit(vec(map.a, map.b));
    stroking.stroke.width *= hypot(map.a, map.b);
    collide_status status = map_path(&copy, map, error);
    if (status == COLLIDE_OK)
        status = spec_check_vector(vec(stroking.stroke.width, 0), "width", error);
    if (status == COLLIDE_OK)
        status = build_unmapped(spec, stroking, shape, error);
    collide_path_free(&copy);
    return status;
}

static collide_status build_with_outline_mapped(const collide_spec *spec, Stroking stroking, Affine map,
                                                Shape *shape, collide_error *error) {
    Shape unmapped = shape_of_nothing();
    collide_status status = build_unmapped(&(collide_spec){0}, stroking, &unmapped, error);
    if (status != COLLIDE_OK || shape_is_empty(&unmapped))
        return status == COLLIDE_OK ? build_nothing(spec, shape) : status;
    collide_path outline;
    status = collide_shape_outline(&unmapped, 0, NULL, &outline);
    shape_release(&unmapped);
    if (status != COLLIDE_OK)
        return reject(error, status, "", "%s", collide_status_text(status));
    status = map_path(&outline, map, error);
    if (status == COLLIDE_OK)
        status = path_build(spec, &outline, COLLIDE_FILL_CLOSED, shape, error);
    collide_path_free(&outline);
    return status;
}

static collide_status check_stroke(const collide_stroke *stroke, collide_error *error) {
    if (!stroke || !reserved_is_clear(stroke->reserved) || (unsigned)stroke->cap > COLLIDE_CAP_SQUARE ||
        (unsigned)stroke->join > COLLIDE_JOIN_MITER_CLIP)
        return reject(error, COLLIDE_INVALID, "stroke", "is missing, or has an unknown cap, join or member");
    if (stroke->width < 0)
        return reject(error, COLLIDE_INVALID, "width", "must not be negative, found %.15g", stroke->width);
    if (!(stroke->miter_limit >= 1 || stroke->miter_limit == 0))
        return reject(error, COLLIDE_INVALID, "miter_limit", "must be at least 1, found %.15g",
                      stroke->miter_limit);
    if (stroke->map && !affine_is_invertible(*stroke->map))
        return reject(error, COLLIDE_INVALID, "map", "is singular or not finite");
    return spec_check_vector(vec(stroke->width, 0), "width", error);
}

collide_status collide_shape_new_stroke(const collide_spec *spec, const collide_path *path,
                                        collide_fill_rule fill_rule, const collide_stroke *stroke,
                                        collide_shape **shape, collide_error *error) {
    static const collide_spec plain = {.kind = COLLIDE_PATH};
    spec = spec ? spec : &plain;
    collide_status status = spec_check_for(spec, COLLIDE_PATH, shape, error);
    if (status == COLLIDE_OK)
        status = path_check(path, fill_rule, error);
    if (status == COLLIDE_OK)
        status = check_stroke(stroke, error);
    if (status != COLLIDE_OK)
        return status;
    Stroking stroking = {path, fill_rule, *stroke, {1, 0}, NULL};
    stroking.stroke.miter_limit =
        stroke->miter_limit == 0 ? SVG_MITER_LIMIT : min2(stroke->miter_limit, MAX_MITER_LIMIT);
    Shape built = shape_of_nothing();
    if (!stroke->map)
        status = build_unmapped(spec, stroking, &built, error);
    else if (affine_is_similarity(*stroke->map))
        status = build_with_path_mapped(spec, stroking, *stroke->map, &built, error);
    else
        status = build_with_outline_mapped(spec, stroking, *stroke->map, &built, error);
    return status == COLLIDE_OK ? deliver_shape(spec, &built, shape, error) : status;
}
