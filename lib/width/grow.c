/* collide_shape_new_grown. A convex shape only changes its radius, and any other is offset. */
#include "math/area.h"
#include "overlay/boolean.h"
#include "overlay/cascade.h"
#include "overlay/feed.h"
#include "shape/rounded.h"
#include "spec/check.h"
#include "spec/finish.h"
#include "width/offset.h"

enum {
    PIECE_EDGES = 12,
    FEW_EDGES = 256, /* cannot cross each other often enough to matter */
    ROUGHNESS = 4,   /* how much longer than an outline its offset may be, before that is taken in pieces */
};

typedef struct Growth {
    PosedOutline posed;
    double distance;
} Growth;

static void read_chain(const PosedOutline *posed, Chain chain, Spine *spine, Budget *budget) {
    spine->edges.count = 0;
    spine->closed = chain.closed;
    for (uint32_t edge = chain.first; edge <= chain.last; edge++)
        LIST_PUSH(&spine->edges, (SpineEdge){.track = posed_edge(posed, edge)}, budget);
}

static double chain_area(const Outline *outline, const Chain *chain) {
    double area = ring_area(&outline->points[chain->first], chain->last + 1 - chain->first);
    for (uint32_t edge = chain->first; edge <= chain->last; edge++) {
        const Arc *arc = outline_arc(outline, edge);
        area += arc ? arc_bulge(arc, arc->ends[0], arc->ends[1]) : 0;
    }
    return area;
}

/* A ring that closes up is left out: the loops would miscount where the disc covers it whole. A sliver may be
 * a shell or a hole, and its stroke is right for both. */
static void offset_ring(Plotter *plotter, const Nib *nib, Spine *spine, double area, bool shrinks) {
    Vec size = aabb_size(spine_bounds(spine));
    if (fabs(area) <= SAME_PLACE_BANDS * plotter->graph->band * vec_max_abs(size))
        offset_both_sides(plotter, nib, spine);
    else if ((area < 0) == shrinks || min2(size.x, size.y) > 2 * nib->radius)
        offset_one_side(plotter, nib, spine, shrinks);
}

/* To shrink a solid is to grow what lies outside it. */
static void feed_growth(Graph *graph, const void *input) {
    const Growth *growth = input;
    const Outline *outline = growth->posed.outline;
    bool shrinks = growth->distance < 0;
    Nib nib;
    nib_set(&nib, fabs(growth->distance), COLLIDE_CAP_ROUND, COLLIDE_JOIN_ROUND, 1);
    Plotter plotter = plotter_on(graph, nib.radius);
    plotter.label.windings[0] = shrinks ? -1 : 1;
    Spine spine;
    LIST_INIT(&spine.edges);
    for (const Chain *chain = outline->chains; chain < outline->chains + outline->chain_count; chain++) {
        if (chain->kind == CHAIN_SEAL || (shrinks && chain->kind != CHAIN_SOLID))
            continue;
        read_chain(&growth->posed, bare_chain(chain), &spine, graph->budget);
        if (!budget_ok(graph->budget))
            break;
        if (chain->kind == CHAIN_SOLID)
            offset_ring(&plotter, &nib, &spine, chain_area(outline, chain), shrinks);
        else
            offset_both_sides(&plotter, &nib, &spine);
    }
    LIST_FREE(&spine.edges);
}

/* Each corner of a rough outline throws a loop across those of many neighbours. */
static bool is_rough(const Growth *growth) {
    const Outline *outline = growth->posed.outline;
    uint32_t count = outline_edge_count(outline);
    double length = 0, turn = 2 * PI * (outline->chain_count - 1);
    for (uint32_t i = 0; i < count && count > FEW_EDGES; i++) {
        uint32_t edge = outline->order[i], next = outline_neighbour(outline, edge, 1);
        length += vec_distance(outline->points[edge], outline->points[edge + 1]);
        turn += next == NO_EDGE ? 0 : vec_distance(outline->directions[edge], outline->directions[next]);
    }
    return count > FEW_EDGES && fabs(growth->distance) * turn > ROUGHNESS * length;
}

typedef struct Pieces {
    const Growth *growth;
    Nib nib;
    LIST(Chain, 16) chains;
} Pieces;

static Aabb bounds_of_piece(const void *input, size_t index) {
    const Pieces *pieces = input;
    const Chain *chain = &pieces->chains.items[index];
    const PosedOutline *posed = &pieces->growth->posed;
    return aabb_grow(aabb_of(posed_point(posed, chain->first), posed_point(posed, chain->last + 1)),
                     pieces->nib.radius);
}

/* Each is cleaned on its own, as its loops would cross all those of its neighbours. */
static void feed_piece(Graph *graph, const void *input, size_t index) {
    const Pieces *pieces = input;
    Graph own;
    graph_open(&own, graph->band, graph->tolerance, graph->budget);
    Plotter plotter = plotter_on(&own, pieces->nib.radius);
    Spine spine;
    LIST_INIT(&spine.edges);
    read_chain(&pieces->growth->posed, pieces->chains.items[index], &spine, graph->budget);
    if (budget_ok(graph->budget))
        offset_both_sides(&plotter, &pieces->nib, &spine);
    LIST_FREE(&spine.edges);
    Feed feed = {.operand = pieces->growth->distance < 0, .source = graph_noded_source(graph)};
    feed_result(graph, &own, RULE_POSITIVE, &feed);
    graph->is_crowded |= own.is_crowded;
    graph_close(&own);
}

/* The shape, and the strokes of short pieces of its outline: to be added to it, or as operand 1 taken away.
 */
static void feed_in_pieces(Graph *graph, const void *input) {
    Pieces pieces = {.growth = input};
    const Outline *outline = pieces.growth->posed.outline;
    bool shrinks = pieces.growth->distance < 0;
    nib_set(&pieces.nib, fabs(pieces.growth->distance), COLLIDE_CAP_ROUND, COLLIDE_JOIN_ROUND, 1);
    LIST_INIT(&pieces.chains);
    for (uint32_t i = 0; i < outline->chain_count; i++) {
        Chain chain = bare_chain(&outline->chains[i]);
        for (uint32_t first = chain.first; first <= chain.last && (!shrinks || chain.kind == CHAIN_SOLID);
             first += PIECE_EDGES) {
            Chain piece = {.first = first,
                           .last = chain.last - first < PIECE_EDGES ? chain.last : first + PIECE_EDGES - 1};
            LIST_PUSH(&pieces.chains, piece, graph->budget);
        }
    }
    feed_cascade(graph, &(Cascade){pieces.chains.count, shrinks, bounds_of_piece, feed_piece, &pieces});
    feed_outline(graph, &pieces.growth->posed, &(Feed){0});
    LIST_FREE(&pieces.chains);
}

/* Frees the outline, unless it is the answer. */
static Outline *solid_part(Outline *outline, double band, Budget *budget, OverlayFault *fault) {
    if (!outline || outline_is_all_solid(outline))
        return outline;
    Outline *solid = overlay(&(OverlayJob){RULE_POSITIVE, band, feed_whole, outline}, budget, fault);
    free(outline);
    return solid;
}

static Outline *overlay_growth(const Growth *growth, double band, Budget *budget, OverlayFault *fault) {
    if (!is_rough(growth))
        return overlay(&(OverlayJob){RULE_POSITIVE, band, feed_growth, growth}, budget, fault);
    OverlayRule rule = growth->distance < 0 ? RULE_DIFFERENCE : RULE_POSITIVE;
    Outline *outline = overlay(&(OverlayJob){rule, band, feed_in_pieces, growth}, budget, fault);
    return solid_part(outline, band, budget, fault);
}

static Outline *grown_outline(const Shape *source, double distance, Budget *budget, OverlayFault *fault) {
    double band = COLLIDE_BAND * (aabb_scale(source->bounds) + max2(distance, 0));
    Vec size = aabb_size(source->bounds);
    if (distance < 0 && (!shape_is_solid(source) || min2(size.x, size.y) <= -2 * distance))
        return NULL;
    if (fabs(distance) <= LEAST_OFFSET_BANDS * band) {
        Outline *same = overlay_union(&(UnionParts){.shapes = &source, .count = 1}, budget, fault);
        return distance < 0 ? solid_part(same, band, budget, fault) : same;
    }
    Tracing tracing;
    Outline *turned = NULL;
    Growth growth = {posed_shape_turned(source, pose_still(), &tracing, &turned, budget), distance};
    Outline *outline = overlay_growth(&growth, band, budget, fault);
    free(turned);
    return outline;
}

/* Of a small convex polygon, or of a rounded one, whose radius it adds. Returns how many, or 0 for any other.
 */
static size_t find_core(const Shape *shape, CoreCorner corners[KERNEL_MAX_CORNERS], double *radius) {
    if (shape->form == FORM_ROUNDED) {
        const RoundedCore *core = shape->as.poly.core;
        Pose pose = shape->as.poly.pose;
        for (size_t i = 0; i < core->count; i++)
            corners[i] = (CoreCorner){pose_apply(pose, core->corners[i].point),
                                      vec_turn(core->corners[i].direction, pose.turn)};
        *radius += core->radius;
        return core->count;
    }
    if (shape->form != FORM_AABB && shape->form != FORM_OBB &&
        (shape->form != FORM_CONVEX || shape->as.poly.count > KERNEL_MAX_CORNERS))
        return 0;
    Tracing tracing;
    PosedOutline posed = posed_shape(shape, pose_still(), &tracing);
    uint32_t count = outline_edge_count(posed.outline);
    for (uint32_t i = 0; i < count; i++)
        corners[i] = (CoreCorner){posed_point(&posed, i), posed_tangent(&posed, i, 0)};
    return count;
}

static Shape grown_shape(const Shape *source, double distance, Budget *budget, OverlayFault *fault) {
    Shape grown = shape_of_nothing();
    if (shape_is_empty(source))
        return grown;
    if (shape_has_capsule(source)) {
        const Capsule *capsule = &source->as.capsule;
        double radius = capsule->radius + distance;
        return radius > 0 || distance == 0 ? shape_of_capsule(capsule->from, capsule->to, radius) : grown;
    }
    CoreCorner corners[KERNEL_MAX_CORNERS];
    double radius = distance;
    size_t count = find_core(source, corners, &radius);
    if (count > 0 && radius > 0) {
        if (!shape_set_rounded(&grown, corners, count, radius))
            budget_fail(budget, COLLIDE_NO_MEMORY);
        return grown;
    }
    Outline *outline = grown_outline(source, distance, budget, fault);
    return outline ? shape_of_outline(outline) : grown;
}

collide_status collide_shape_new_grown(const collide_shape *source, double distance, collide_shape **shape,
                                       collide_error *error) {
    if (shape)
        *shape = NULL;
    if (!source || !shape)
        return reject(error, COLLIDE_INVALID, "", "a shape and a place for the new one are both needed");
    if (source->form == FORM_TILES)
        return reject(error, COLLIDE_INVALID, "grow", "a tile map has no outline, so it cannot be grown");
    if (shape_is_endless(source))
        return reject(error, COLLIDE_INVALID, "grow", "a ray or a line has no end, so it cannot be grown");
    collide_status status = spec_check_vector(vec(distance, 0), "grow", error);
    if (status != COLLIDE_OK)
        return status;
    Budget budget = budget_start();
    OverlayFault fault = {.kind = FAULT_NONE};
    Shape grown = grown_shape(source, distance, &budget, &fault);
    if (!budget_ok(&budget))
        return refuse_overlay(&budget, &fault, "grow", error);
    grown.pivot = source->pivot;
    grown.is_wheel = grown.form == FORM_CIRCLE && vec_equal(grown.as.capsule.from, grown.pivot);
    collide_spec motion = {.move = source->move, .spin = source->spin, .has_motion = source->moves};
    return deliver_shape(&motion, &grown, shape, error);
}
