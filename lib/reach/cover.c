/* collide_reach_cover: the Minkowski sum of the body and the moves that were reached. Their convolution winds
 * about a point once for each piece in which the two overlap there, less once for each hole of one that the
 * other covers whole. So copies of each are added on the holes of the other. */
#include "overlay/boolean.h"
#include "reach/space.h"
#include "spec/check.h"
#include "spec/finish.h"
#include "width/convolution.h"
#include "width/plotter.h"

static void plot_anywhere(Plotter *plotter, const Track *track) {
    plot_move(plotter, track->ends[0]);
    plot_track(plotter, track);
}

static void take_track(void *context, const SumTrack *sum) {
    plot_anywhere(context, &sum->track);
}

/* A passage, or with equal ends a copy of the body. */
static void convolve_both_ways(const Convolution *convolution, const Track *edge) {
    Track back = track_reversed(edge);
    convolve_edge(convolution, &back, edge, CHAIN_THIN);
    convolve_edge(convolution, edge, &back, CHAIN_THIN);
}

static void add_body(const Convolution *convolution, Vec move) {
    Track point = track_of_span(move, move);
    convolve_both_ways(convolution, &point);
}

/* A body of one solid ring has no hole, and is no larger than any hole among its moves. */
static void mend_holes(const Convolution *convolution, const Space *space, HalfEdge half) {
    const PosedOutline *body = &space->body.posed;
    const Outline *outline = body->outline;
    if (outline->chain_count == 1 && outline->has_solid)
        return;
    Track edge = half_track(space, half);
    for (const Chain *chain = outline->chains; chain < outline->chains + outline->chain_count; chain++) {
        Track moved = track_mapped(&edge, posed_point(body, chain->first), 1);
        if (chain->closed)
            plot_anywhere(convolution->context, &moved);
    }
    bool starts_ring = half % 2 == 0 && half_before(space, half) % 2 == 1;
    if (starts_ring && outline->chain_count > 1)
        add_body(convolution, edge.ends[0]);
}

static void feed_cover(Graph *graph, const void *input) {
    const Space *space = input;
    Plotter plotter = plotter_on(graph, vec_max_abs(aabb_size(space->body_shape->bounds)) / 2);
    Convolution convolution = {.band = graph->band,

                               .take = take_track,
                               .context = &plotter,
                               .budget = graph->budget};
    convolution_open(&convolution, &space->body.posed, 1);
    for (HalfEdge half = 0; half < 2 * space_graph(space)->edges.count && budget_ok(graph->budget); half++) {
        if (!half_is_reached(space, half))
            continue;
        Track edge = half_track(space, half);
        if (!half_is_passage(space, half)) {
            Track before = half_track(space, half_before(space, half));
            convolve_edge(&convolution, &before, &edge, CHAIN_SOLID);
            mend_holes(&convolution, space, half);
        } else if (half % 2 == 0) {
            convolve_both_ways(&convolution, &edge);
        }
        graph_compact(graph);
    }
    convolution_close(&convolution);
}

collide_status collide_reach_cover(const collide_reach *reach, collide_shape **shape, collide_error *error) {
    if (shape)
        *shape = NULL;
    if (!reach || !shape)
        return reject(error, COLLIDE_INVALID, "", "a reach and a place for the shape are both needed");
    Budget budget = budget_start();
    OverlayFault fault;
    Outline *outline = overlay(&(OverlayJob){RULE_POSITIVE, reach->band, feed_cover, reach}, &budget, &fault);
    if (!outline && budget_ok(&budget)) /* the body cannot move, or sweeps no area */
        outline = overlay_union(&(UnionParts){.shapes = &reach->body_shape, .count = 1}, &budget, &fault);
    if (!outline)
        return refuse_overlay(&budget, &fault, "", error);
    Shape built = shape_of_outline(outline);
    return deliver_shape(&(collide_spec){0}, &built, shape, error);
}
