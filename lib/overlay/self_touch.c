/* The first steps of an overlay, without its cuts: a scribble may cross itself millions of times. */
#include "overlay/self_touch.h"

#include "overlay/feed.h"
#include "overlay/near_edges.h"
#include "overlay/steps.h"

static bool look_for_touch(void *context, uint32_t a, uint32_t b) {
    Graph *graph = context;
    if (graph->is_crowded)
        return true;
    const GraphEdge *edges[2] = {&graph->edges.items[a], &graph->edges.items[b]};
    Track tracks[2] = {graph_track(graph, edges[0]), graph_track(graph, edges[1])};
    Intersection found[MAX_INTERSECTIONS];
    if (tracks_intersect(&tracks[0], &tracks[1], graph->band, found) == 0)
        return false;
    for (int i = 0; i < 4; i++) {
        uint32_t vertex = edges[i / 2]->vertices[i % 2];
        const uint32_t *others = edges[!(i / 2)]->vertices;
        graph->is_crowded |= found->near_end[i / 2][i % 2] && vertex != others[0] && vertex != others[1];
    }
    return true;
}

/* Such a chain never comes back. */
static bool is_monotone(const Outline *outline, double band) {
    Aabb steps = aabb_empty();
    for (uint32_t i = 0; i < outline_edge_count(outline); i++)
        steps = aabb_with(steps, vec_sub(outline->points[i + 1], outline->points[i]));
    return max2(steps.min.x, steps.min.y) > band || min2(steps.max.x, steps.max.y) < -band;
}

bool chain_touches_itself(const Outline *outline, double band, Budget *budget) {
    if (is_monotone(outline, band))
        return false;
    Graph graph;
    graph_open(&graph, band, NODING_SHARE * band, budget);
    PosedOutline posed = posed_identity(outline);
    feed_outline(&graph, &posed, &(Feed){0});
    graph.is_crowded |= graph.points.count < outline_edge_count(outline) + !outline->chains[0].closed;
    if (!graph.is_crowded) {
        graph_sort(&graph);
        visit_near_edges(&graph, &(NearEdges){EDGES_ALL, look_for_touch, &graph});
    }
    graph_close(&graph);
    return graph.is_crowded;
}
