/* A path's curves are cut into arcs and handed to the overlay, which applies the fill rule. */
#include "spec/path_shape.h"

#include "curve/cuts.h"
#include "overlay/feed.h"
#include "path/curves.h"
#include "spec/check.h"
#include "spec/finish.h"
#include "spec/placing.h"

typedef struct FilledPath {
    const collide_path *path;
    collide_fill_rule fill_rule;
} FilledPath;

/* Where a subpath's commands end. One that follows a close without a move starts where that ended. */
static size_t end_of_subpath(const collide_path *path, size_t first) {
    size_t end = first + 1;
    while (end < path->count && path->commands[end].verb != COLLIDE_MOVE_TO &&
           path->commands[end - 1].verb != COLLIDE_CLOSE)
        end++;
    return end;
}

/* A cubic that is straight has no arcs, but it may run past its ends and turn back. */
static bool is_straight_cubic(Vec from, const collide_command *command) {
    bool rising;
    return command->verb == COLLIDE_CUBIC_TO &&
           points_are_straight((Vec[]){from, command->control[0], command->control[1], command->to}, 4,
                               &rising);
}

static uint32_t feed_curve(Graph *graph, const PathCurve *piece, bool is_straight, uint32_t vertex,
                           EdgeLabel label) {
    double cuts[MAX_CURVE_CUTS];
    Arc arcs[MAX_CURVE_CUTS];
    int count = (is_straight || piece->curve.is_ellipse ? curve_extreme_cuts(&piece->curve, piece->t, cuts)
                                                        : curve_cuts(&piece->curve, cuts)) -
                1;
    curve_to_arcs(&piece->curve, cuts, count, piece->ends, NULL,
                  is_straight ? INFINITY : FLAT_ARC_RATIO / COLLIDE_BAND * graph->band, arcs);
    for (const Arc *arc = arcs; arc < arcs + count; arc++) {
        uint32_t next = graph_vertex(graph, arc->ends[1]);
        if (arc->curve)
            graph_add_arc(graph, vertex, next, arc, arc->t, label);
        else
            graph_add_span(graph, vertex, next, label);
        vertex = next;
    }
    return vertex;
}

static void feed_subpath(Graph *graph, const collide_command *commands, size_t count, Vec start,
                         EdgeLabel label) {
    uint32_t first = graph_vertex(graph, start), vertex = first;
    Vec from = start;
    for (const collide_command *command = commands; command < commands + count && budget_ok(graph->budget);
         command++) {
        PathCurve pieces[MAX_COMMAND_CURVES];
        int piece_count = command_curves(from, command, pieces);
        for (int i = 0; i < piece_count; i++)
            vertex = feed_curve(graph, &pieces[i], is_straight_cubic(from, command), vertex, label);
        from = command->verb == COLLIDE_CLOSE ? start : command->to;
        if (piece_count == 0) {
            uint32_t next = graph_vertex(graph, from);
            graph_add_span(graph, vertex, next, label);
            vertex = next;
        }
    }
    if (label.windings[0] != 0 && vertex != first)
        graph_add_span(graph, vertex, first, label);
}

static void feed_path(Graph *graph, const void *input) {
    const FilledPath *filled = input;
    const collide_command *commands = filled->path->commands;
    Vec start = {0, 0};
    for (size_t first = 0, end; first < filled->path->count; first = end) {
        end = end_of_subpath(filled->path, first);
        if (commands[first].verb == COLLIDE_MOVE_TO)
            start = commands[first++].to;
        bool is_filled = filled->fill_rule == COLLIDE_FILL_CLOSED ? commands[end - 1].verb == COLLIDE_CLOSE
                                                                  : filled->fill_rule != COLLIDE_FILL_NONE;
        if (first < end)
            feed_subpath(
                graph, commands + first, end - first, start,
                feed_label(&(Feed){.source = (uint32_t)first}, is_filled ? CHAIN_SOLID : CHAIN_THIN));
    }
}

/* The largest absolute coordinate of what the path draws. */
static double path_scale(const collide_path *path) {
    double scale = COLLIDE_MIN_SCALE;
    Vec start = {0, 0}, from = start;
    for (const collide_command *command = path->commands; command < path->commands + path->count; command++) {
        PathCurve pieces[MAX_COMMAND_CURVES];
        for (int i = command_curves(from, command, pieces); i-- > 0;) {
            double cuts[MAX_CURVE_CUTS];
            for (int cut = curve_extreme_cuts(&pieces[i].curve, pieces[i].t, cuts); cut-- > 0;)
                scale = max2(scale, vec_max_abs(curve_point(&pieces[i].curve, cuts[cut])));
        }
        Vec to = command->verb == COLLIDE_CLOSE ? start : command->to;
        if (command->verb == COLLIDE_MOVE_TO)
            start = to;
        else
            scale = max2(scale, max2(vec_max_abs(from), vec_max_abs(to)));
        from = to;
    }
    return scale;
}

collide_status path_build(const collide_spec *spec, const collide_path *path, collide_fill_rule fill_rule,
                          Shape *shape, collide_error *error) {
    double scale = path_scale(path);
    if (!(scale <= 4 * COLLIDE_MAX_NUMBER)) /* a circle of the largest numbers reaches half as far */
        return refuse(error, COLLIDE_LIMIT, "d", "an arc reaches beyond the limit of +-1e15");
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
                   : refuse(error, COLLIDE_INVALID, "d", "the path draws nothing");
}

static collide_status check_commands(const collide_path *path, collide_error *error) {
    if (!path || !path->commands || path->count == 0 || path->commands[0].verb != COLLIDE_MOVE_TO)
        return refuse(error, COLLIDE_INVALID, "d", "a path must start with a move");
    size_t vertices = 0;
    for (const collide_command *command = path->commands; command < path->commands + path->count; command++) {
        if ((unsigned)command->verb > COLLIDE_CLOSE)
            return refuse(error, COLLIDE_INVALID, "d", "%d is no verb of a path", (int)command->verb);
        vertices += command->verb != COLLIDE_CLOSE;
        bool is_cubic = command->verb == COLLIDE_CUBIC_TO, is_arc = command->verb == COLLIDE_ARC_TO;
        Vec numbers[3] = {command->to, is_arc ? command->radii : command->control[0],
                          is_arc ? vec(command->angle, 0) : command->control[1]};
        for (int i = 0; i < (is_cubic || is_arc ? 3 : command->verb != COLLIDE_CLOSE); i++) {
            collide_status status = spec_check_vector(numbers[i], "d", error);
            if (status != COLLIDE_OK)
                return status;
        }
    }
    if (vertices > COLLIDE_MAX_VERTICES)
        return refuse(error, COLLIDE_LIMIT, "d", "more than the limit of 1,000,000 vertices in a shape");
    return COLLIDE_OK;
}

collide_status collide_shape_new_path(const collide_spec *spec, const collide_path *path,
                                      collide_fill_rule fill_rule, collide_shape **shape,
                                      collide_error *error) {
    static const collide_spec plain = {.kind = COLLIDE_PATH};
    spec = spec ? spec : &plain;
    collide_status status = spec_check_for(spec, COLLIDE_PATH, shape, error);
    if (status == COLLIDE_OK && (unsigned)fill_rule > COLLIDE_FILL_NONE)
        status = refuse(error, COLLIDE_INVALID, "fill_rule", "%d is no fill rule", (int)fill_rule);
    if (status == COLLIDE_OK)
        status = check_commands(path, error);
    Shape built;
    if (status == COLLIDE_OK)
        status = path_build(spec, path, fill_rule, &built, error);
    return status == COLLIDE_OK ? deliver_shape(spec, &built, shape, error) : status;
}
