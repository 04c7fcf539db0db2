/* Closes the gaps within the band, by snap rounding with round hot pixels (Hobby). Vertices and crossings are
 * welded, and each edge is led through those that lie near it. This is one pass, and every distance is
 * measured from where things were before it. So nothing moves by more than SNAP_SHARE of the band, however
 * many near misses follow each other, and the result stays within the band of its input. A gap wider than
 * that share is closed from both sides. */
#include "overlay/cutting.h"
#include "overlay/near_edges.h"
#include "overlay/steps.h"

/* How much of such a gap the vertex gives up. The rest is less than SNAP_SHARE. */
#define NUDGE_SHARE 0.25

/* The source of a lone point that stands for a crossing, so that the edges near it are found. */
#define CROSSING_SOURCE UINT32_MAX

typedef struct NearMiss {
    uint32_t edge, vertex;
    Vec gap; /* from the vertex to the edge */
} NearMiss;

typedef struct Snapper {
    Graph *graph;
    double reach;
    LIST(NearMiss, 16) misses;
} Snapper;

static void add_miss(Snapper *snapper, uint32_t edge, uint32_t vertex) {
    const Graph *graph = snapper->graph;
    const GraphEdge *near = &graph->edges.items[edge];
    Track track = graph_track(graph, near);
    Vec point = graph->points.items[vertex], foot;
    if (vertex != near->vertices[0] && vertex != near->vertices[1] &&
        track_is_near(&track, point, graph->band, &foot))
        LIST_PUSH(&snapper->misses, ((NearMiss){edge, vertex, vec_sub(foot, point)}), graph->budget);
}

static int intersect_edges(Graph *graph, uint32_t a, uint32_t b, Intersection found[MAX_INTERSECTIONS]) {
    Track first = graph_track(graph, &graph->edges.items[a]),
          second = graph_track(graph, &graph->edges.items[b]);
    budget_spend(graph->budget, track_is_curved(&first) || track_is_curved(&second) ? CURVE_STEPS : 2);
    return tracks_intersect(&first, &second, graph->band, found);
}

/* Curves that pass each other within the band get a vertex half way. */
static bool find_crossings(void *context, uint32_t a, uint32_t b) {
    const Snapper *snapper = context;
    Intersection found[MAX_INTERSECTIONS];
    int count = intersect_edges(snapper->graph, a, b, found);
    for (const Intersection *at = found; at < found + count; at++) {
        Vec point = vec_mid(at->on[SIDE_A][0], at->on[SIDE_B][0]);
        if (!intersection_has_end(at, SIDE_A) && !intersection_has_end(at, SIDE_B) &&
            graph_find_vertex(snapper->graph, point, snapper->reach) == NO_VERTEX)
            graph_vertex(snapper->graph, point);
    }
    return count > 0;
}

static bool find_misses(void *context, uint32_t a, uint32_t b) {
    Snapper *snapper = context;
    const GraphEdge *edges = snapper->graph->edges.items;
    size_t before = snapper->misses.count;
    for (int end = 0; end < 2; end++) {
        if (end == 0 || !graph_edge_is_point(&edges[b]))
            add_miss(snapper, a, edges[b].vertices[end]);
        if (end == 0 || !graph_edge_is_point(&edges[a]))
            add_miss(snapper, b, edges[a].vertices[end]);
    }
    budget_spend(snapper->graph->budget, 2);
    return snapper->misses.count > before;
}

/* Gives each vertex its place in `snapped`: the first there within reach, or else one of its own. */
static void weld(const Snapper *snapper, Graph *snapped, uint32_t *places) {
    const Graph *graph = snapper->graph;
    Vec *nudges = graph_allocate_zeros(graph, graph->points.count, sizeof *nudges);
    if (!nudges)
        return;
    for (size_t i = 0; i < snapper->misses.count; i++) {
        const NearMiss *miss = &snapper->misses.items[i];
        if (vec_length(miss->gap) > (1 - NUDGE_SHARE) * graph->band)
            nudges[miss->vertex] = vec_scale(miss->gap, NUDGE_SHARE);
    }
    for (uint32_t vertex = 0; vertex < graph->points.count; vertex++) {
        Vec point = graph->points.items[vertex];
        places[vertex] = graph_find_vertex(snapped, point, snapper->reach);
        if (places[vertex] == NO_VERTEX)
            places[vertex] = graph_vertex(snapped, vec_add(point, nudges[vertex]));
    }
    free(nudges);
}

/* Lists the cuts, by the vertices of `snapped`. A vertex beyond an end would only make the edge turn back. */
static void list_cuts(const Snapper *snapper, const Graph *snapped, const uint32_t *places, GraphCuts *cuts) {
    const Graph *graph = snapper->graph;
    for (const NearMiss *miss = snapper->misses.items; miss < snapper->misses.items + snapper->misses.count;
         miss++) {
        Track track = graph_track(graph, &graph->edges.items[miss->edge]);
        Vec point = snapped->points.items[places[miss->vertex]], foot;
        double share = track_share(&track, point);
        if (share > 0 && share < 1 && track_is_near(&track, point, snapper->reach, &foot))
            cuts_add(cuts, snapped, miss->edge, places[miss->vertex]);
    }
}

/* The edges keep their order and their arcs, so an edge that has moved is cut even if it has no cuts. */
static void snap_into(const Snapper *snapper, Graph *snapped, uint32_t *places) {
    const Graph *graph = snapper->graph;
    snapped->is_crowded = true;
    snapped->is_network = graph->is_network;
    weld(snapper, snapped, places);
    GraphCuts cuts;
    LIST_INIT(&cuts);
    for (uint32_t i = 0; i < graph->edges.count && budget_ok(graph->budget); i++) {
        GraphEdge edge = graph->edges.items[i];
        edge.label.thin = edge.label.source == CROSSING_SOURCE ? 0 : edge.label.thin;
        bool has_moved = false;
        for (int end = 0; end < 2; end++) {
            Vec before = graph_end(graph, &edge, end);
            edge.vertices[end] = places[edge.vertices[end]];
            has_moved |= !vec_equal(graph_end(snapped, &edge, end), before);
        }
        LIST_PUSH(&snapped->edges, edge, graph->budget);
        if (has_moved)
            LIST_PUSH(&cuts, ((GraphCut){i, edge.vertices[0], -INFINITY}), graph->budget);
    }
    if (budget_ok(graph->budget))
        list_cuts(snapper, snapped, places, &cuts);
    cuts_sort(&cuts, snapped);
    graph_cut(snapped, &cuts);
    LIST_FREE(&cuts);
    graph_merge_edges(snapped, snapper->reach);
}

void graph_snap(Graph *graph, Graph *snapped) {
    Snapper snapper;
    snapper.graph = graph;
    snapper.reach = SNAP_SHARE * graph->band;
    LIST_INIT(&snapper.misses);
    graph_sort(graph);
    uint32_t first_crossing = (uint32_t)graph->points.count;
    if (!graph->is_network)
        visit_near_edges(graph, &(NearEdges){EDGES_ALL, find_crossings, &snapper});
    for (uint32_t vertex = first_crossing; vertex < graph->points.count; vertex++)
        graph_add_span(graph, vertex, vertex, (EdgeLabel){.source = CROSSING_SOURCE, .thin = 1});
    if (graph->points.count > first_crossing)
        graph_sort(graph);
    visit_near_edges(graph,
                     &(NearEdges){graph->is_network ? EDGES_AT_VERTICES : EDGES_ALL, find_misses, &snapper});
    uint32_t *places = graph_allocate(graph, graph->points.count, sizeof *places);
    if (places)
        snap_into(&snapper, snapped, places);
    free(places);
    LIST_FREE(&snapper.misses);
}
