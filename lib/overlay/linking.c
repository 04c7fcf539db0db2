/* Face tracing: a chain that arrives at a vertex leaves by the next kept edge clockwise. So a solid chain
 * goes round one wedge of the solid, and never across a point where two wedges touch. A thin edge is traced
 * once for each of its sides, so that nothing can pass from one gap at a junction to another without crossing
 * a chain. Where both sides would give the same chain, one is enough. */
#include "overlay/steps.h"
#include "shape/outline_builder.h"

typedef struct Linker {
    const Graph *graph;
    const Labels *labels;
    bool *is_used; /* by half-edge */
    bool has_solid;
    Chains *chains;
} Linker;

static Role role_of(const Linker *linker, HalfEdge half) {
    return (Role)linker->labels->roles[half];
}

static bool is_boundary(const Linker *linker, HalfEdge half) {
    return role_of(linker, half) == ROLE_SOLID_LEFT || role_of(linker, half) == ROLE_SOLID_RIGHT;
}

static Link link_of(const Linker *linker, HalfEdge half) {
    const GraphEdge *edge = &linker->graph->edges.items[half / 2];
    return (Link){graph_end(linker->graph, edge, (int)(half % 2)), edge->arc};
}

static void trace_link(Linker *linker, HalfEdge half) {
    Link link = link_of(linker, half);
    chains_trace(linker->chains, link.point, link.arc);
}

__attribute__((always_inline)) static inline Vec tangent_of(const Linker *linker, HalfEdge half) {
    Link link = link_of(linker, half);
    if (!link.arc)
        return span_direction(link.point, link_of(linker, half ^ 1).point);
    return half % 2 ? vec_neg(link.arc->tangents[1]) : link.arc->tangents[0];
}

/* The way of the anchor by which a chain goes on into a wedge of the solid: its bisector. The wedge lies
 * anticlockwise from `side`. At a cusp, which has no bisector to tell, the anchor goes on from `thin`, or
 * without one along the cusp. */
__attribute__((always_inline)) static inline Vec way_into_wedge(const Linker *linker, HalfEdge side,
                                                                HalfEdge thin) {
    Vec along = tangent_of(linker, side);
    Vec across = vec_sub(along, tangent_of(linker, linker->labels->anticlockwise[side]));
    if (vec_max_abs(across) > CONTACT_ANGLE)
        return vec_unit(vec_left(across));
    return thin != NO_HALF_EDGE ? vec_neg(tangent_of(linker, thin)) : along;
}

/* Traces its tip. */
static void trace_anchor(Linker *linker, HalfEdge side, HalfEdge thin) {
    Vec inward = way_into_wedge(linker, side, thin);
    LIST_PUSH(&linker->chains->anchors, inward, linker->graph->budget);
    chains_trace(linker->chains,
                 vec_step(link_of(linker, side).point, inward, ANCHOR_SHARE * linker->graph->band), NULL);
}

/* Whether the thin edge's other side is traced through its vertex in just the same way. */
static bool is_no_junction(const Linker *linker, HalfEdge half) {
    HalfEdge right = linker->labels->clockwise[half], left = linker->labels->anticlockwise[half];
    return is_boundary(linker, right) ? linker->labels->clockwise[right] == left : right == left;
}

static ChainKind kind_of(const Linker *linker, Role role) {
    if (role == ROLE_SOLID_LEFT)
        return CHAIN_SOLID;
    /* A solid with no area at all is the thin shape that it has shrunk to. */
    return role == ROLE_SPIKE && linker->has_solid ? CHAIN_SPIKE : CHAIN_THIN;
}

static void trace_chain(Linker *linker, HalfEdge start) {
    const Labels *labels = linker->labels;
    Role role = role_of(linker, start);
    Chain chain = {.kind = kind_of(linker, role)};
    chain.anchored[0] = role == ROLE_THIN && is_boundary(linker, labels->anticlockwise[start]);
    if (chain.anchored[0])
        trace_anchor(linker, labels->anticlockwise[start], start);
    bool is_plain = role != ROLE_SOLID_LEFT;
    HalfEdge half = start, next;
    for (;; half = next) {
        linker->is_used[half] = true;
        is_plain = is_plain && is_no_junction(linker, half) && is_no_junction(linker, half ^ 1);
        trace_link(linker, half);
        next = labels->clockwise[half ^ 1];
        if (next == start || next == (half ^ 1) || role_of(linker, next) != role)
            break;
    }
    chain.closed = next == start;
    chain.anchored[1] = role_of(linker, next) != role;
    if (!chain.closed)
        chains_trace(linker->chains, link_of(linker, half ^ 1).point, NULL);
    if (chain.anchored[1])
        trace_anchor(linker, labels->clockwise[next], half ^ 1);
    for (HalfEdge side = start; is_plain; side = labels->clockwise[side ^ 1]) {
        linker->is_used[side ^ 1] = true;
        is_plain = side != half;
    }
    chains_finish(linker->chains, chain);
}

static void add_point(Linker *linker, HalfEdge half) {
    for (int end = 0; end < 2; end++)
        chains_trace(linker->chains, link_of(linker, half).point, NULL);
    chains_finish(linker->chains, (Chain){.kind = CHAIN_THIN});
}

/* Closes the gap clockwise from a wedge of the solid, if another wedge bounds it. One seal serves both gaps
 * between two wedges. */
static void add_seal(Linker *linker, HalfEdge side) {
    const HalfEdge *clockwise = linker->labels->clockwise;
    HalfEdge other = clockwise[clockwise[side]];
    if (other == side || !is_boundary(linker, clockwise[side]) ||
        (other < side && clockwise[clockwise[other]] == side))
        return;
    Seal seal = {link_of(linker, side).point,
                 {way_into_wedge(linker, side, NO_HALF_EDGE), way_into_wedge(linker, other, NO_HALF_EDGE)}};
    LIST_PUSH(&linker->chains->seals, seal, linker->graph->budget);
}

static bool starts_open_chain(const Linker *linker, HalfEdge half) {
    HalfEdge before = linker->labels->anticlockwise[half];
    return before == half || is_boundary(linker, before);
}

/* Open chains first, which leaves only rings and points. */
static void trace_thin(Linker *linker) {
    for (int rings = 0; rings < 2; rings++)
        for (HalfEdge half = 0; half < 2 * linker->graph->edges.count; half++) {
            Role role = role_of(linker, half);
            if (!linker->is_used[half] && (role == ROLE_THIN || role == ROLE_SPIKE) &&
                (rings || starts_open_chain(linker, half)))
                trace_chain(linker, half);
            if (rings && role == ROLE_POINT)
                add_point(linker, half);
        }
}

static void trace_all(Linker *linker) {
    bool has_thin = false;
    for (HalfEdge half = 0; half < 2 * linker->graph->edges.count; half += 2) {
        if (!is_boundary(linker, half)) {
            has_thin |= role_of(linker, half) != ROLE_NONE || role_of(linker, half + 1) != ROLE_NONE;
            continue;
        }
        HalfEdge side = half + (role_of(linker, half) != ROLE_SOLID_LEFT);
        linker->has_solid = true;
        if (!linker->is_used[side])
            trace_chain(linker, side);
        add_seal(linker, side);
    }
    if (has_thin)
        trace_thin(linker);
}

void graph_link(const Graph *graph, const Labels *labels, Chains *chains) {
    Linker linker = {.graph = graph,
                     .labels = labels,
                     .is_used = graph_allocate_zeros(graph, 2 * graph->edges.count, sizeof(bool)),
                     .chains = chains};
    if (linker.is_used)
        trace_all(&linker);
    free(linker.is_used);
}
