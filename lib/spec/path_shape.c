/* A path's curves are cut into arcs and handed to the overlay, which applies the fill rule. */
#include "spec/path_shape.h"

#include "overlay/feed.h"
#include "path/walk.h"
#include "spec/check.h"
#include "spec/finish.h"

typedef struct FilledPath {
    const collide_path *path;
    collide_fill_rule fill_rule;
} FilledPath;

static void feed_subpath(Graph *graph, const collide_path *path, const Subpath *subpath, EdgeLabel label) {
    uint32_t first = graph_vertex(graph, subpath->start), vertex = first;
    for (size_t index = subpath->first; index < subpath->end && budget_ok(graph->budget); index++) {
        CommandArcs drawn;
        command_arcs(path, subpath, index, graph->band, &drawn);
        for (const Arc *arc = drawn.arcs; arc < drawn.arcs + drawn.count; arc++) {
            uint32_t next = graph_vertex(graph, arc->ends[1]);
            if (arc->curve)
                graph_add_arc(graph, vertex, next, arc, arc->t, label);
            else
                graph_add_span(graph, vertex, next, label);
            vertex = next;
        }
    }
    if (label.windings[0] != 0 && vertex != first)
        graph_add_span(graph, vertex, first, label);
}

static void feed_path(Graph *graph, const void *input) {
    const FilledPath *filled = input;
    for (Subpath subpath = {0}; next_subpath(filled->path, &subpath);) {
        bool is_filled = filled->fill_rule == COLLIDE_FILL_CLOSED ? subpath.closed
                                                                  : filled->fill_rule != COLLIDE_FILL_NONE;
        Feed feed = {.source = (uint32_t)subpath.first};
        feed_subpath(graph, filled->path, &subpath, feed_label(&feed, is_filled ? CHAIN_SOLID : CHAIN_THIN));
    }
}

collide_status path_check_scale(double scale, collide_error *error) {
    if (scale <= MAX_REACH)
        return COLLIDE_OK;
    return reject(error, COLLIDE_LIMIT, "d", "an arc reaches beyond the limit of +-1e15");
}

collide_status path_build(const collide_spec *spec, const collide_path *path, collide_fill_rule fill_rule,
                          Shape *shape, collide_error *error) {
    double scale = path_scale(path);
    if (path_check_scale(scale, error) != COLLIDE_OK)
        return COLLIDE_LIMIT;
    FilledPath filled = {path, fill_rule};
    OverlayJob job = {fill_rule == COLLIDE_FILL_EVENODD ? RULE_EVENODD : RULE_NONZERO, COLLIDE_BAND * scale,
                      feed_path, &filled};
    Budget budget = budget_start();
    OverlayFault fault;
    Outline *outline = overlay(&job, &budget, &fault);
    if (!outline && budget_ok(&budget)) { /* the rings cancel, so the shape is what they draw */
        filled.fill_rule = COLLIDE_FILL_NONE;
        outline = overlay(&job, &budget, &fault);
    }
    if (!budget_ok(&budget))
        return refuse_overlay(&budget, &fault, "d", error);
    return outline ? place_outline(spec, outline, shape, error)
                   : reject(error, COLLIDE_INVALID, "d", "the path draws nothing");
}

collide_status path_check_commands(const collide_path *path, collide_error *error) {
    if (!path || !path->commands || path->count == 0 || path->commands[0].verb != COLLIDE_MOVE_TO)
        return reject(error, COLLIDE_INVALID, "d", "a path must start with a move");
    for (const collide_command *command = path->commands; command < path->commands + path->count; command++) {
        if ((unsigned)command->verb > COLLIDE_CLOSE)
            return reject(error, COLLIDE_INVALID, "d", "%d is no verb of a path", (int)command->verb);
        bool is_cubic = command->verb == COLLIDE_CUBIC_TO, is_arc = command->verb == COLLIDE_ARC_TO;
        Vec numbers[3] = {command->to, is_arc ? command->radii : command->control[0],
                          is_arc ? vec(command->angle, 0) : command->control[1]};
        for (int i = 0; i < (is_cubic || is_arc ? 3 : command->verb != COLLIDE_CLOSE); i++) {
            collide_status status = spec_check_vector(numbers[i], "d", error);
            if (status != COLLIDE_OK)
                return status;
        }
    }
    return COLLIDE_OK;
}

collide_status path_check(const collide_path *path, collide_fill_rule fill_rule, collide_error *error) {
    if ((unsigned)fill_rule > COLLIDE_FILL_NONE)
        return reject(error, COLLIDE_INVALID, "fill_rule", "%d is no fill rule", (int)fill_rule);
    collide_status status = path_check_commands(path, error);
    size_t vertices = 0;
    for (size_t i = 0; status == COLLIDE_OK && i < path->count; i++)
        vertices += path->commands[i].verb != COLLIDE_CLOSE;
    if (vertices > COLLIDE_MAX_VERTICES)
        return reject(error, COLLIDE_LIMIT, "d", "more than the limit of 1,000,000 vertices in a shape");
    return status;
}

collide_status collide_shape_new_path(const collide_spec *spec, const collide_path *path,
                                      collide_fill_rule fill_rule, collide_shape **shape,
                                      collide_error *error) {
    static const collide_spec plain = {.kind = COLLIDE_PATH};
    spec = spec ? spec : &plain;
    collide_status status = spec_check_for(spec, COLLIDE_PATH, shape, error);
    if (status == COLLIDE_OK)
        status = path_check(path, fill_rule, error);
    Shape built;
    if (status == COLLIDE_OK)
        status = path_build(spec, path, fill_rule, &built, error);
    return status == COLLIDE_OK ? deliver_shape(spec, &built, shape, error) : status;
}
