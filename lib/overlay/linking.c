/* Face tracing: a chain that arrives at a vertex leaves by the next kept edge clockwise. So a solid chain
 * goes round one wedge of the solid, and never across a point where two wedges touch. A thin edge is traced
 * once for each of its sides, so that nothing can pass from one gap at a junction to another without crossing
 * a chain. Where both sides would give the same chain, one is enough. */
#include "overlay/steps.h"
#include "shape/outline_builder.h"

/* A vertex of a chain, and the edge that leaves it. */
typedef struct Link {
    Vec point;
    const Arc *arc; /* it may run the other way */
} Link;

typedef struct Linker {
    Graph *graph;
    const Labels *labels;
    bool *is_used; /* by half-edge */
    bool has_solid;
    LIST(Link, 32) traced; /* the present chain */
    LIST(Link, 32) links;  /* all finished chains */
    LIST(Chain, 4) chains;
    LIST(Vec, 4) anchors; /* the ways into the solid, in the order of the chains */
    size_t arc_count;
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

static Vec chord_of(const Linker *linker, HalfEdge half) {
    return vec_sub(link_of(linker, half ^ 1).point, link_of(linker, half).point);
}

static Vec tangent_of(const Linker *linker, HalfEdge half) {
    const Arc *arc = link_of(linker, half).arc;
    if (!arc)
        return vec_unit(chord_of(linker, half));
    return half % 2 ? vec_neg(arc->tangents[1]) : arc->tangents[0];
}

/* The anchor by which a chain goes on into a wedge of the solid, along its bisector. The wedge lies
 * anticlockwise from `side`. At a cusp, which has no bisector to tell, the anchor takes `heading`. Returns
 * its tip. */
static Link anchor_in(Linker *linker, HalfEdge side, Vec heading) {
    HalfEdge other = linker->labels->anticlockwise[side];
    Vec across = vec_sub(tangent_of(linker, side), tangent_of(linker, other));
    Vec inward = vec_max_abs(across) > CONTACT_ANGLE ? vec_unit(vec_left(across)) : heading;
    LIST_PUSH(&linker->anchors, inward, linker->graph->budget);
    return (Link){vec_step(link_of(linker, side).point, inward, ANCHOR_SHARE * linker->graph->band), NULL};
}

/* Whether the thin edge's other side is traced through its vertex in just the same way. */
static bool is_no_junction(const Linker *linker, HalfEdge half) {
    HalfEdge right = linker->labels->clockwise[half], left = linker->labels->anticlockwise[half];
    return is_boundary(linker, right) ? linker->labels->clockwise[right] == left : right == left;
}

/* The last vertex that a straight edge from links[first] can reach, passing all between within the tolerance.
 * This is sleeve fitting (Zhao and Saalfeld): each vertex narrows the slopes that are left. */
static size_t end_of_face(const Link *links, size_t count, size_t first, double tolerance) {
    Vec direction = vec_unit(vec_sub(links[first + 1].point, links[first].point));
    double low = -INFINITY, high = INFINITY, reached = 0;
    size_t last = first;
    for (; last + 1 < count && !links[last].arc; last++) {
        Vec offset = vec_unturn(vec_sub(links[last + 1].point, links[first].point), direction);
        if (offset.x <= reached || offset.y < low * offset.x || offset.y > high * offset.x)
            break;
        low = max2(low, (offset.y - tolerance) / offset.x);
        high = min2(high, (offset.y + tolerance) / offset.x);
        reached = offset.x;
    }
    return last > first ? last : first + 1;
}

/* A ring may not start within a face. */
static size_t sharpest_vertex(const Link *ring, size_t count) {
    size_t sharpest = 0;
    double most = 0;
    for (size_t i = 0; i < count; i++) {
        const Link *before = &ring[i ? i - 1 : count - 1];
        if (ring[i].arc || before->arc)
            return i;
        Vec chord = vec_sub(ring[i + 1 < count ? i + 1 : 0].point, before->point);
        double height = fabs(vec_cross(vec_unit(chord), vec_sub(ring[i].point, before->point)));
        sharpest = height > most ? i : sharpest;
        most = max2(most, height);
    }
    return sharpest;
}

static void keep_link(Linker *linker, Link link) {
    linker->arc_count += link.arc != NULL;
    LIST_PUSH(&linker->links, link, linker->graph->budget);
}

/* Takes over the traced chain, without the vertices that only say where a face was cut. */
static void finish_chain(Linker *linker, Chain chain) {
    Budget *budget = linker->graph->budget;
    size_t first =
        chain.closed && budget_ok(budget) ? sharpest_vertex(linker->traced.items, linker->traced.count) : 0;
    for (size_t i = 0; chain.closed && i <= first && budget_ok(budget); i++) {
        Link again = linker->traced.items[i];
        LIST_PUSH(&linker->traced, again, budget);
    }
    if (!budget_ok(budget))
        return;
    const Link *links = linker->traced.items;
    size_t count = linker->traced.count, unanchored = count - chain.anchored[1];
    chain.first = (uint32_t)linker->links.count;
    for (size_t i = first; i + 1 < count;) {
        keep_link(linker, links[i]);
        bool is_anchor = (i == 0 && chain.anchored[0]) || i + 1 == unanchored;
        i = is_anchor ? i + 1 : end_of_face(links, unanchored, i, linker->graph->tolerance);
    }
    chain.last = (uint32_t)linker->links.count - 1;
    keep_link(linker, (Link){links[count - 1].point, NULL});
    LIST_PUSH(&linker->chains, chain, budget);
}

static ChainKind kind_of(const Linker *linker, Role role) {
    if (role == ROLE_SOLID_LEFT)
        return CHAIN_SOLID;
    /* A solid with no area at all is the thin shape that it has shrunk to. */
    return role == ROLE_SPIKE && linker->has_solid ? CHAIN_SPIKE : CHAIN_THIN;
}

static void trace_chain(Linker *linker, HalfEdge start) {
    const Labels *labels = linker->labels;
    Budget *budget = linker->graph->budget;
    Role role = role_of(linker, start);
    Chain chain = {.kind = kind_of(linker, role)};
    linker->traced.count = 0;
    chain.anchored[0] = role == ROLE_THIN && is_boundary(linker, labels->anticlockwise[start]);
    if (chain.anchored[0])
        LIST_PUSH(&linker->traced,
                  anchor_in(linker, labels->anticlockwise[start], vec_neg(tangent_of(linker, start))),
                  budget);
    bool is_plain = role != ROLE_SOLID_LEFT;
    HalfEdge half = start, next;
    for (;; half = next) {
        linker->is_used[half] = true;
        is_plain = is_plain && is_no_junction(linker, half) && is_no_junction(linker, half ^ 1);
        LIST_PUSH(&linker->traced, link_of(linker, half), budget);
        next = labels->clockwise[half ^ 1];
        if (next == start || next == (half ^ 1) || role_of(linker, next) != role)
            break;
    }
    chain.closed = next == start;
    chain.anchored[1] = role_of(linker, next) != role;
    if (!chain.closed)
        LIST_PUSH(&linker->traced, ((Link){link_of(linker, half ^ 1).point, NULL}), budget);
    if (chain.anchored[1])
        LIST_PUSH(&linker->traced,
                  anchor_in(linker, labels->clockwise[next], vec_neg(tangent_of(linker, half ^ 1))), budget);
    for (HalfEdge side = start; is_plain; side = labels->clockwise[side ^ 1]) {
        linker->is_used[side ^ 1] = true;
        is_plain = side != half;
    }
    finish_chain(linker, chain);
}

static void add_point(Linker *linker, HalfEdge half) {
    Link link = {link_of(linker, half).point, NULL};
    uint32_t first = (uint32_t)linker->links.count;
    keep_link(linker, link);
    keep_link(linker, link);
    LIST_PUSH(&linker->chains, ((Chain){.first = first, .last = first, .kind = CHAIN_THIN}),
              linker->graph->budget);
}

/* Closes the gap clockwise from a wedge of the solid, if another wedge bounds it. One seal serves both gaps
 * between two wedges. */
static void add_seal(Linker *linker, HalfEdge side) {
    const HalfEdge *clockwise = linker->labels->clockwise;
    HalfEdge other = clockwise[clockwise[side]];
    if (!is_boundary(linker, clockwise[side]) || other == side ||
        (other < side && clockwise[clockwise[other]] == side))
        return;
    uint32_t first = (uint32_t)linker->links.count;
    keep_link(linker, anchor_in(linker, side, tangent_of(linker, side)));
    keep_link(linker, (Link){link_of(linker, side).point, NULL});
    keep_link(linker, anchor_in(linker, other, tangent_of(linker, other)));
    Chain seal = {.first = first, .last = first + 1, .kind = CHAIN_SEAL, .anchored = {true, true}};
    LIST_PUSH(&linker->chains, seal, linker->graph->budget);
}

static bool starts_open_chain(const Linker *linker, HalfEdge half) {
    HalfEdge before = linker->labels->anticlockwise[half];
    return before == half || is_boundary(linker, before);
}

/* Solid rings first, then the open chains, which leaves only thin rings, points and seals. */
static void trace_all(Linker *linker) {
    HalfEdge count = 2 * (HalfEdge)linker->graph->edges.count;
    for (HalfEdge half = 0; half < count; half++)
        if (!linker->is_used[half] && role_of(linker, half) == ROLE_SOLID_LEFT) {
            linker->has_solid = true;
            trace_chain(linker, half);
        }
    for (int rings = 0; rings < 2; rings++)
        for (HalfEdge half = 0; half < count; half++) {
            Role role = role_of(linker, half);
            if (!linker->is_used[half] && (role == ROLE_THIN || role == ROLE_SPIKE) &&
                (rings || starts_open_chain(linker, half)))
                trace_chain(linker, half);
            if (rings && role == ROLE_POINT)
                add_point(linker, half);
            if (rings && role == ROLE_SOLID_LEFT)
                add_seal(linker, half);
        }
}

static Outline *build_outline(const Linker *linker) {
    OutlineBuilder builder;
    if (!outline_builder_open(&builder, linker->links.count, linker->chains.count, linker->arc_count))
        return NULL;
    const Vec *inward = linker->anchors.items;
    for (const Chain *chain = linker->chains.items; chain < linker->chains.items + linker->chains.count;
         chain++) {
        const Link *links = linker->links.items;
        outline_builder_move_to(&builder, links[chain->first].point);
        for (uint32_t i = chain->first; i <= chain->last; i++) {
            if (!links[i].arc) {
                outline_builder_span_to(&builder, links[i + 1].point);
                continue;
            }
            OwnedArc owned;
            owned_arc_set(&owned, links[i].arc, vec(0, 0));
            if (!vec_equal(owned.arc.ends[0], links[i].point))
                owned_arc_reverse(&owned);
            outline_builder_add_arc(&builder, &owned.arc);
        }
        outline_builder_end_chain(&builder, *chain);
        for (int end = 0; end < 2; end++)
            if (chain->anchored[end])
                outline_builder_aim_anchor(&builder, end, vec_scale(*inward++, end ? 1 : -1));
    }
    return outline_builder_finish(&builder);
}

Outline *graph_link(Graph *graph, const Labels *labels) {
    Linker linker = {.graph = graph,
                     .labels = labels,
                     .is_used = graph_allocate_zeros(graph, 2 * graph->edges.count, sizeof(bool))};
    LIST_INIT(&linker.traced);
    LIST_INIT(&linker.links);
    LIST_INIT(&linker.chains);
    LIST_INIT(&linker.anchors);
    if (linker.is_used)
        trace_all(&linker);
    bool has_result = budget_ok(graph->budget) && linker.chains.count > 0;
    Outline *outline = has_result ? build_outline(&linker) : NULL;
    if (has_result && !outline)
        budget_fail(graph->budget, COLLIDE_NO_MEMORY);
    free(linker.is_used);
    LIST_FREE(&linker.traced);
    LIST_FREE(&linker.links);
    LIST_FREE(&linker.chains);
    LIST_FREE(&linker.anchors);
    return outline;
}
