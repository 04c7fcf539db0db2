#include "spec/rings.h"
#include "contact/edge_intersections.h"
#include "math/area.h"

static const RingFault sound = {RING_SOUND, {{0, 0}}};

/* Leaves out what every ring has: an edge on itself, and two edges at their common corner. A cluster that
 * reaches one of those is a spike, and comes out loose. */
static RingFault gather_touches(EdgeIntersections *intersections, const PosedPair *pair) {
    const Outline *outline = posed_pair_outline(pair, SIDE_A);
    EdgeWalk walk;
    edge_walk_still(&walk, pair);
    for (EdgePair edges; edge_walk_next(&walk, &edges);) {
        uint32_t a = edges.of[SIDE_A], b = edges.of[SIDE_B];
        size_t before = intersections->count;
        if (a != b && edge_intersections_add(intersections, pair, edges))
            return (RingFault){RING_CROSSING, edges};
        bool adjacent = outline_neighbour(outline, a, 0) == b || outline_neighbour(outline, a, 1) == b;
        if (adjacent && intersections->count > before && !intersections->items[before].where.shared)
            intersections->count = before;
    }
    return sound;
}

/* A ring that only runs out and back. */
static bool is_slit(const Outline *outline, const Chain *chain, double band) {
    const Vec *points = &outline->points[chain->first];
    uint32_t count = chain->last + 1 - chain->first;
    double length = 0;
    for (uint32_t i = 0; i < count; i++)
        length += vec_distance(points[i], points[i + 1]);
    return 2 * fabs(ring_area(points, count)) <= band * length;
}

/* To the left of an edge (side 1) or to its right (-1), a sound polygon winds once or not at all. */
static RingFault check_beside(const PosedPair *pair, uint32_t index, double side, int least) {
    const PosedOutline *posed = &pair->posed[SIDE_A];
    Track edge = posed_edge(posed, index);
    /* Off the middle, where a grid would have a vertex. */
    Vec place = vec_step(edge.ends[0], vec_sub(edge.ends[1], edge.ends[0]), 0.4817);
    int64_t steps = 0;
    int winding = posed_winding(posed, vec_step(place, vec_left(edge.axis), PROBE_BANDS * side * pair->band),
                                SIDE_A, &steps);
    budget_spend(pair->budget, steps);
    return winding >= least && winding <= 1 ? sound : (RingFault){RING_MISPLACED, {{index, index}}};
}

/* A point just inside each ring tells how the rings nest. Where one touches itself, or two run together,
 * every touching edge has to be asked. */
static RingFault check_nesting(const PosedPair *pair, const EdgeIntersections *intersections) {
    const Outline *outline = posed_pair_outline(pair, SIDE_A);
    RingFault fault = sound;
    for (uint32_t c = outline->chain_count; c-- > 0 && fault.kind == RING_SOUND && budget_ok(pair->budget);) {
        const Chain *chain = &outline->chains[c];
        fault =
            check_beside(pair, chain->first, c > 0 ? -1 : 1, c > 0 && is_slit(outline, chain, pair->band));
    }
    bool any_shared = false;
    for (size_t i = 0; i < intersections->count; i++)
        any_shared |= intersections->items[i].where.shared;
    uint32_t last = NO_EDGE;
    for (size_t i = 0; i < intersections->count && fault.kind == RING_SOUND && budget_ok(pair->budget); i++) {
        EdgePair edges = intersections->items[i].edges;
        bool same_ring = outline_chain(outline, edges.of[SIDE_A]) == outline_chain(outline, edges.of[SIDE_B]);
        if (edges.of[SIDE_A] == last || !(same_ring || any_shared))
            continue;
        last = edges.of[SIDE_A];
        fault = check_beside(pair, last, 1, 0);
        fault = fault.kind == RING_SOUND ? check_beside(pair, last, -1, 0) : fault;
    }
    return fault;
}

RingFault rings_inspect(const Outline *outline, double band, bool *pinched, Budget *budget) {
    PosedPair pair = {{posed_identity(outline), posed_identity(outline)}, band, budget};
    EdgeIntersections intersections;
    LIST_INIT(&intersections);
    RingFault fault = gather_touches(&intersections, &pair);
    if (fault.kind == RING_SOUND)
        edge_intersections_cluster(&intersections, &pair);
    for (size_t i = 0; i < intersections.count && fault.kind == RING_SOUND; i++) {
        const EdgeIntersection *intersection = &intersections.items[i];
        if (intersection->where.degree != 0 && edge_intersection_crosses(&intersections, i))
            fault = (RingFault){RING_CROSSING, intersection->edges};
        pinched[intersection->edges.of[SIDE_A]] = true;
    }
    if (fault.kind == RING_SOUND)
        fault = check_nesting(&pair, &intersections);
    LIST_FREE(&intersections);
    return fault;
}
