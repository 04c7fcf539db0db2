/* collide_reach_new */
#include "reach/space.h"

#include "contact/classify.h"
#include "query/pair_storage.h"
#include "reach/locate.h"
#include "spec/check.h"
#include "spec/finish.h"
#include "spec/reserved.h"
#include "width/convolution.h"
#include "width/plotter.h"

#include <string.h>

/* The frame lies this share of its size beyond the ground. */
#define FRAME_MARGIN (1.0 / 32)

/* Each frame that is tried is so many times as wide as the one before. */
#define FRAME_GROWTH 8

typedef struct Layout {
    const Space *space;
    double *fit_error;
} Layout;

typedef struct TrackPlotter {
    Plotter plotter;
    Aabb needed; /* the frame, and all below it, which gives the winding number at the start */
} TrackPlotter;

static void plot_wall(Plotter *plotter, const Track *track, bool is_backward) {
    int operand = operand_along(track->axis) != is_backward;
    plotter->label.windings[operand] = 1;
    plotter->label.windings[!operand] = 0;
    plot_move(plotter, track->ends[0]);
    plot_track(plotter, track);
}

/* A spike stops only a solid. */
static void take_track(void *context, const SumTrack *sum) {
    TrackPlotter *tracks = context;
    bool stops = sum->kinds[0] == CHAIN_SOLID || sum->kinds[1] == CHAIN_SOLID ||
                 (sum->kinds[0] == CHAIN_THIN && sum->kinds[1] == CHAIN_THIN);
    if (stops &&
        aabb_near(track_aabb(&sum->track), tracks->needed, MARGIN_BANDS * tracks->plotter.graph->band))
        plot_wall(&tracks->plotter, &sum->track, sum->is_backward);
}

static void feed_tracks(Graph *graph, const void *input) {
    const Layout *layout = input;
    const Space *space = layout->space;
    TrackPlotter tracks = {plotter_on(graph, vec_max_abs(aabb_size(space->body_shape->bounds)) / 2),
                           space->frame};
    tracks.needed.min.y = -INFINITY;
    for (int i = 0; i < 4; i++) { /* clockwise, as it blocks what lies outside */
        Track side = track_of_span(aabb_corner(space->frame, (i + 1) % 4), aabb_corner(space->frame, i));
        plot_wall(&tracks.plotter, &side, false);
    }
    uint32_t start = graph_vertex(graph, vec(0, 0));
    graph_add_span(graph, start, start, (EdgeLabel){.thin = 1});
    if (!space->ground.posed.outline)
        return;
    Convolution convolution = {
        .band = graph->band, .take = take_track, .context = &tracks, .budget = graph->budget};
    convolution_open(&convolution, &space->body.posed, -1);
    convolve_outline(&convolution, &space->ground.posed);
    convolution_close(&convolution);
    *layout->fit_error = tracks.plotter.has_fitted ? tracks.plotter.tolerance : 0;
}

Aabb endless_landmarks(const Shape *endless, collide_shape *const *ground, size_t count, Budget *budget) {
    const Endless *own = &endless->as.endless;
    Aabb box = aabb_of(own->origin, own->origin);
    for (size_t i = 0; i < count && budget_spend(budget, 1); i++) {
        if (!shape_is_endless(ground[i]) || endless_are_parallel(ground[i], endless))
            continue;
        const Endless *other = &ground[i]->as.endless;
        Vec between = vec_sub(other->origin, own->origin);
        double sine = vec_cross(own->direction, other->direction);
        double along[2] = {vec_cross(between, other->direction) / sine,
                           vec_cross(between, own->direction) / sine};
        if ((along[0] >= 0 || endless->form == FORM_LINE) && (along[1] >= 0 || ground[i]->form == FORM_LINE))
            box = aabb_with(box, vec_step(own->origin, own->direction, along[0]));
    }
    return box;
}

static Aabb frame_about_ground(const collide_reach_spec *spec, Aabb wanted, Budget *budget) {
    Aabb box = aabb_empty(), body = spec->body->bounds;
    for (size_t i = 0; i < spec->count; i++)
        if (shape_is_endless(spec->ground[i]))
            box = aabb_union(box, endless_landmarks(spec->ground[i], spec->ground, i, budget));
        else if (!shape_is_empty(spec->ground[i]))
            box = aabb_union(box, spec->ground[i]->bounds);
    Aabb frame = aabb_union(aabb_difference(box, body), wanted);
    double size = max2(vec_max_abs(aabb_size(frame)), vec_max_abs(aabb_size(body)));
    return aabb_grow(frame, FRAME_MARGIN * max2(size, LEAST_CLIP_RATIO * aabb_scale(body)));
}

static void keep_endless_ground(Space *space, const collide_reach_spec *spec, Budget *budget) {
    size_t first = 0;
    while (first < spec->count && !shape_is_endless(spec->ground[first]))
        first++;
    if (first == spec->count || spec->limits)
        return;
    space->ground_list = (collide_shape **)allocate_array(spec->count, sizeof(collide_shape *));
    if (!space->ground_list)
        budget_fail(budget, COLLIDE_NO_MEMORY);
    for (size_t i = 0; space->ground_list && i < spec->count; i++)
        space->ground_list[i] = spec->ground[i];
    space->ground_count = spec->count;
}

static bool starts_in_overlap(const Space *space, Budget *budget) {
    PosedPair pair = space_pair(space, vec(0, 0), budget);
    return space->ground.posed.outline && classify(&pair) == COLLIDE_OVERLAP;
}

static void forget_ground(Space *space) {
    free(space->visits);
    if (space->arrangement.graph)
        arrangement_close(&space->arrangement);
    outlined_close(&space->ground);
    space->visits = NULL;
    space->arrangement.graph = NULL;
    space->ground.owned = NULL;
}

/* Floods the frame. A start in overlap is COLLIDE_INVALID. */
static void explore(Space *space, UnionParts ground, Budget *budget, OverlayFault *fault) {
    Aabb range = aabb_grow(aabb_sum(space->body_shape->bounds, space->frame), MARGIN_BANDS * space->band);
    ground.range = &range;
    outlined_open(&space->ground, &ground, budget, fault);
    if (budget_ok(budget) && starts_in_overlap(space, budget))
        budget_fail(budget, COLLIDE_INVALID);
    if (budget_ok(budget)) {
        OverlayJob job = {RULE_EDGES, space->band, feed_tracks, &(Layout){space, &space->fit_error}};
        arrangement_open(&space->arrangement, &job, budget, fault);
    }
    if (budget_ok(budget))
        space_flood(space, budget);
}

/* A body that is shut in needs none of the distant ground, so two smaller frames about the start are tried
 * first. */
static void explore_outward(Space *space, const UnionParts *ground, Budget *budget, OverlayFault *fault) {
    Aabb whole = space->frame, start = aabb_of(vec(0, 0), vec(0, 0));
    double size = vec_max_abs(aabb_size(whole)), body = vec_max_abs(aabb_size(space->body_shape->bounds));
    for (int level = 2; level > 0 && budget_ok(budget); level--) {
        space->bounds = aabb_grow(start, size / 2 / pow(FRAME_GROWTH, level));
        space->frame = (Aabb){aabb_clamp(whole, space->bounds.min), aabb_clamp(whole, space->bounds.max)};
        if (space->bounds.max.x < 2 * body)
            continue;
        explore(space, *ground, budget, fault);
        if (space->way_out == NO_HALF_EDGE)
            return;
        forget_ground(space);
    }
    space->frame = whole;
    space->bounds = space->has_limits ? aabb_grow(whole, INFINITY) : whole;
    explore(space, *ground, budget, fault);
}

collide_status space_open(Space *space, const collide_reach_spec *spec, Aabb wanted, collide_error *error) {
    Budget budget = budget_start();
    OverlayFault fault = {.kind = FAULT_NONE};
    Aabb body = spec->body->bounds, limits = spec->limits ? aabb_of_rect(*spec->limits) : body;
    memset(space, 0, sizeof *space);
    space->body_shape = spec->body;
    space->has_limits = spec->limits != NULL;
    space->frame = spec->limits ? (Aabb){vec_sub(limits.min, body.min), vec_sub(limits.max, body.max)}
                                : frame_about_ground(spec, wanted, &budget);
    space->band = COLLIDE_BAND * aabb_scale(aabb_union(aabb_sum(body, space->frame), body));
    if (!aabb_near(space->frame, aabb_of(vec(0, 0), vec(0, 0)), space->band))
        return reject(error, COLLIDE_INVALID, "body", "starts outside its limits");
    space->frame = aabb_with(space->frame, vec(0, 0));
    double blur = DISTINCT_BANDS * space->band, size = vec_max_abs(aabb_size(body));
    space->is_speck = size <= blur;
    space->is_sliver = shape_area(spec->body) <= blur * size;
    keep_endless_ground(space, spec, &budget);
    outlined_open(&space->body, &(UnionParts){.shapes = &spec->body, .count = 1, .range = &body}, &budget,
                  &fault);
    /* A thin body must not slip between the limits and what abuts them. */
    UnionParts ground = {.shapes = (const Shape *const *)spec->ground,
                         .count = spec->count,
                         .walls = spec->limits && space_has_thin_body(space) ? &limits : NULL};
    explore_outward(space, &ground, &budget, &fault);
    if (budget_ok(&budget))
        space_index(space, &budget);
    if (budget.status == COLLIDE_INVALID)
        return reject(error, COLLIDE_INVALID, "body", "starts in overlap with the ground");
    return budget_ok(&budget) ? COLLIDE_OK : refuse_overlay(&budget, &fault, "ground", error);
}

void space_close(Space *space) {
    forget_ground(space);
    outlined_close(&space->body);
    free(space->nodes);
    free(space->order);
    free((void *)space->ground_list);
}

static collide_status check_spec(const collide_reach_spec *spec, collide_error *error) {
    if (!spec || !spec->body || (spec->count > 0 && !spec->ground) || !reserved_is_clear(spec->reserved))
        return reject(error, COLLIDE_INVALID, "", "a description with a body and its ground is needed");
    if (shape_is_endless(spec->body) || shape_is_empty(spec->body) || spec->body->form == FORM_TILES)
        return reject(error, COLLIDE_INVALID, "body", "must be bounded, and neither empty nor a tile map");
    if (spec->count > COLLIDE_MAX_SHAPES)
        return reject(error, COLLIDE_LIMIT, "ground", "more than the limit of 1,000,000,000 shapes");
    for (size_t i = 0; i < spec->count; i++)
        if (!spec->ground[i])
            return reject(error, COLLIDE_INVALID, "ground", "shape %zu is missing", i + 1);
    const collide_rect *limits = spec->limits;
    collide_status status =
        limits ? spec_check_vector(vec(limits->x, limits->y), "limits", error) : COLLIDE_OK;
    return limits && status == COLLIDE_OK ? spec_check_vector(vec(limits->w, limits->h), "limits", error)
                                          : status;
}

collide_status collide_reach_new(const collide_reach_spec *spec, collide_reach **reach,
                                 collide_error *error) {
    if (!reach)
        return reject(error, COLLIDE_INVALID, "", "a place for the reach is needed");
    *reach = NULL;
    collide_status status = check_spec(spec, error);
    if (status != COLLIDE_OK)
        return status;
    Space *space = malloc(sizeof *space);
    if (!space)
        return reject_no_memory(error);
    status = space_open(space, spec, aabb_of(vec(0, 0), vec(0, 0)), error);
    if (status == COLLIDE_OK)
        *reach = space;
    else
        collide_reach_free(space);
    return status;
}

void collide_reach_free(collide_reach *reach) {
    if (reach)
        space_close(reach);
    free(reach);
}
