#include "contact/side_change.h"
#include "contact/edge_intersections.h"

/* A trajectory that runs along the outline has changed sides only where it leaves it. */
static double end_of_cluster(const PosedPair *probe, const EdgeIntersections *intersections, size_t cluster) {
    double last = 0;
    for (size_t i = 0; i < intersections->count; i++) {
        const EdgeIntersection *member = &intersections->items[i];
        if (member->cluster != cluster)
            continue;
        Track span = posed_pair_edge(probe, member->edges, SIDE_A);
        last = max2(last, member->edges.of[SIDE_A] + track_share(&span, member->where.on[SIDE_A][1]));
    }
    budget_spend(probe->budget, (int64_t)intersections->count / 4);
    return last;
}

/* Two different arcs may have the same ends too. */
static bool runs_back_along(const Outline *outline, uint32_t edge, uint32_t other) {
    PosedOutline posed = posed_identity(outline);
    for (int end = 0; end < 2; end++)
        if (!vec_equal(outline->points[edge + (uint32_t)end], outline->points[other + !end]) ||
            vec_max_abs(vec_add(posed_tangent(&posed, edge, end), posed_tangent(&posed, other, !end))) >
                SMOOTH_ANGLE)
            return false;
    return true;
}

/* Whether the crossings of one chain fail to cancel. The two sides of a thin edge may both be traced, in
 * opposite directions, and those are one wall. */
static bool crosses_chain_of(const Outline *outline, const EdgeIntersections *intersections, uint32_t edge) {
    int degree = 0;
    for (const EdgeIntersection *at = intersections->items; at < intersections->items + intersections->count;
         at++) {
        uint32_t other = at->edges.of[SIDE_B];
        if (outline_chain(outline, other) == outline_chain(outline, edge) &&
            !runs_back_along(outline, edge, other))
            degree += at->where.degree;
    }
    return degree != 0;
}

SideChange side_change(const PosedPair *pair, Side side, const Vec *points, const Vec *directions,
                       uint32_t span_count, double since) {
    Tracing tracing;
    PosedPair probe = {
        {posed_identity(trace_spans(&tracing, points, directions, span_count)), pair->posed[side]},
        pair->band,
        pair->budget};
    EdgeIntersections intersections;
    LIST_INIT(&intersections);
    EdgeWalk walk;
    edge_walk_still(&walk, &probe);
    for (EdgePair edges; edge_walk_next(&walk, &edges);)
        if (posed_pair_kind(&probe, edges, SIDE_B) != CHAIN_SPIKE)
            edge_intersections_add(&intersections, &probe, edges);
    edge_intersections_cluster(&intersections, &probe);
    SideChange change = {INFINITY, false, false};
    for (size_t i = 0; i < intersections.count && budget_spend(pair->budget, 1); i++) {
        const EdgeIntersection *at = &intersections.items[i];
        change.meets_end |= at->loose;
        if (at->where.degree != 0 && !change.ends_across &&
            budget_spend(pair->budget, (int64_t)intersections.count / 4))
            change.ends_across =
                crosses_chain_of(pair->posed[side].outline, &intersections, at->edges.of[SIDE_B]);
        if (at->cluster != i || at->degree == 0 || at->loose)
            continue;
        double end = end_of_cluster(&probe, &intersections, i);
        change.first = end >= since ? min2(change.first, end) : change.first;
    }
    LIST_FREE(&intersections);
    return change;
}
