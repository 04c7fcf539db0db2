#include "contact/side_change.h"
#include "contact/edge_intersections.h"

/* A trajectory that runs along the outline has changed sides only where it leaves it. */
static double end_of_cluster(const PosedPair *probe, const EdgeIntersections *intersections, size_t cluster) {
    double last = 0;
    for (size_t i = 0; i < intersections->count; i++) {
        const EdgeIntersection *member = &intersections->items[i];
        if (member->cluster != cluster)
            continue;
        Track span = posed_edge(&probe->posed[SIDE_A], member->edges.of[SIDE_A]);
        last = max2(last, member->edges.of[SIDE_A] + track_share(&span, member->where.on[SIDE_A][1]));
    }
    budget_spend(probe->budget, (int64_t)intersections->count / 4);
    return last;
}

SideChange side_change(const PosedPair *pair, Side side, const Vec *points, const Vec *directions,
                       uint32_t span_count) {
    Tracing tracing;
    PosedPair probe = {
        {posed_identity(trace_spans(&tracing, points, directions, span_count)), pair->posed[side]},
        pair->band,
        pair->budget};
    EdgeIntersections intersections;
    LIST_INIT(&intersections);
    edge_intersections_gather(&intersections, &probe, false);
    edge_intersections_cluster(&intersections, &probe);
    SideChange change = {INFINITY, false, false};
    int degree = 0;
    for (size_t i = 0; i < intersections.count && budget_spend(pair->budget, 1); i++) {
        degree += intersections.items[i].where.degree;
        change.meets_end |= intersections.items[i].loose;
        if (intersections.items[i].cluster == i && edge_intersection_crosses(&intersections, i))
            change.first = min2(change.first, end_of_cluster(&probe, &intersections, i));
    }
    change.ends_across = degree != 0;
    LIST_FREE(&intersections);
    return change;
}
