/* Iterated snap noding, at a tolerance far below the band. Each round finds the edges that meet, and cuts
 * them at a common vertex. A cut moves an edge a little, which may bring it near another, so rounds repeat
 * until one cuts nothing.
 *
 * One round is enough unless the graph is crowded. A third edge that passes near a crossing also crosses one
 * of the two nearby, or ends near it, or all three run nearly parallel; and each of those marks the graph. */
#include "overlay/cutting.h"
#include "overlay/near_edges.h"
#include "overlay/steps.h"

/* A dense knot of crossings takes a few. */
#define MAX_ROUNDS 24

/* The sine of an angle at which two edges are well clear of each other MARGIN_BANDS from their crossing. */
#define STEEP_SINE (16.0 / MARGIN_BANDS)

/* The later rounds may find this many near misses, and a few for each that the first round found. More are a
 * knot, whose pieces are all near each other. */
#define SPARE_MISSES 20000

typedef struct Noder {
    Graph *graph;
    bool refuses_crossings;
    int64_t misses, most_misses;
    GraphCuts cuts;
} Noder;

static Vec heading_at(const Graph *graph, const GraphEdge *edge, double along) {
    return edge->arc ? curve_velocity(edge->arc->curve, along)
                     : vec_sub(graph_end(graph, edge, 1), graph_end(graph, edge, 0));
}

/* The point is kept within the box of each span, so that a level or upright face stays exactly so. */
static void cut_both(Noder *noder, const uint32_t pair[2], Vec point) {
    Graph *graph = noder->graph;
    const GraphEdge *edges[2] = {&graph->edges.items[pair[0]], &graph->edges.items[pair[1]]};
    for (int i = 0; i < 2; i++)
        if (!edges[i]->arc)
            point = aabb_clamp(aabb_of(graph_end(graph, edges[i], 0), graph_end(graph, edges[i], 1)), point);
    uint32_t vertex = graph_vertex(graph, point);
    Vec a = heading_at(graph, edges[0], cuts_add(&noder->cuts, graph, pair[0], vertex)),
        b = heading_at(graph, edges[1], cuts_add(&noder->cuts, graph, pair[1], vertex));
    graph->is_crowded |= fabs(vec_cross(a, b)) <= STEEP_SINE * vec_max_abs(a) * vec_max_abs(b);
}

/* Whether each end that is within the band of the other edge lies on it, and all else is a crossing. */
static bool are_plain(const Graph *graph, const Track tracks[2], const Intersection *found, int count) {
    for (const Intersection *at = found; at < found + count; at++) {
        if (!intersection_has_end(at, SIDE_A) && !intersection_has_end(at, SIDE_B) &&
            (at->degree == 0 || !vec_equal(at->on[SIDE_A][0], at->on[SIDE_B][0])))
            return false;
        for (int i = 0; i < 4; i++) {
            Vec end = tracks[i / 2].ends[i % 2], foot;
            const Track *other = &tracks[!(i / 2)];
            if (at->near_end[i / 2][i % 2] && !vec_equal(end, other->ends[0]) &&
                !vec_equal(end, other->ends[1]) && !track_is_near(other, end, graph->tolerance, &foot))
                return false;
        }
    }
    return true;
}

static bool node_tracks(Noder *noder, const uint32_t pair[2]) {
    Graph *graph = noder->graph;
    const GraphEdge *edges[2] = {&graph->edges.items[pair[0]], &graph->edges.items[pair[1]]};
    Track tracks[2] = {graph_track(graph, edges[0]), graph_track(graph, edges[1])};
    Intersection found[MAX_INTERSECTIONS];
    budget_spend(graph->budget, edges[0]->arc || edges[1]->arc ? CURVE_STEPS : 2);
    int count = tracks_intersect(&tracks[0], &tracks[1], graph->band, found);
    for (const Intersection *at = found; noder->refuses_crossings && at < found + count; at++)
        if (!intersection_has_end(at, SIDE_A) && !intersection_has_end(at, SIDE_B))
            graph_fail(graph, FAULT_CROSSING, edges[0], edges[1]);
    if (!are_plain(graph, tracks, found, count)) {
        graph->is_crowded = true;
        if (++noder->misses > noder->most_misses)
            graph_fail(graph, FAULT_UNSETTLED, edges[0], edges[1]);
        count = tracks_intersect(&tracks[0], &tracks[1], graph->tolerance, found);
    }
    size_t before = noder->cuts.count;
    for (const Intersection *at = found; at < found + count; at++) {
        for (int i = 0; i < 4; i++)
            if (at->near_end[i / 2][i % 2])
                cuts_add(&noder->cuts, graph, pair[!(i / 2)], edges[i / 2]->vertices[i % 2]);
        if (!intersection_has_end(at, SIDE_A) && !intersection_has_end(at, SIDE_B) && !graph->is_network)
            cut_both(noder, pair, at->on[edges[0]->arc ? SIDE_B : SIDE_A][0]);
    }
    return noder->cuts.count > before || (graph->is_network && count > 0);
}

/* 1 if the ends of an edge lie clearly on one side of a span, -1 if clearly on both, and else 0. */
static inline int lies_aside(const Graph *graph, const GraphEdge *span, const GraphEdge *edge) {
    Vec from = graph_end(graph, span, 0), run = vec_sub(graph_end(graph, span, 1), from);
    double first = vec_cross(run, vec_sub(graph_end(graph, edge, 0), from)),
           last = vec_cross(run, vec_sub(graph_end(graph, edge, 1), from));
    double margin = CLEAR_BANDS * graph->band * vec_max_abs(run);
    return (min2(fabs(first), fabs(last)) > margin) * ((first < 0) == (last < 0) ? 1 : -1);
}

static bool node_pair(void *context, uint32_t a, uint32_t b) {
    Noder *noder = context;
    const Graph *graph = noder->graph;
    const GraphEdge *first = &graph->edges.items[a], *second = &graph->edges.items[b];
    if (!first->arc && !second->arc) {
        int sides[2] = {lies_aside(graph, first, second), lies_aside(graph, second, first)};
        if ((sides[0] > 0) | (sides[1] > 0))
            return false;
        if (graph->is_network && sides[0] + sides[1] == -2)
            return budget_spend(graph->budget, 1);
    }
    return budget_ok(graph->budget) && node_tracks(noder, (uint32_t[]){a, b});
}

/* Leaves the cuts sorted. */
static void find_cuts(Noder *noder, EdgeChoice choice) {
    Graph *graph = noder->graph;
    noder->cuts.count = 0;
    if (graph->is_network && choice == EDGES_NOT_NODED && graph->noded_sources == 0)
        choice = EDGES_AT_VERTICES;
    visit_near_edges(graph, &(NearEdges){choice, node_pair, noder});
    for (size_t i = 0; i < graph->edges.count; i++)
        graph->edges.items[i].label.is_new = false;
    if (noder->cuts.count > 0)
        cuts_sort(&noder->cuts, graph);
}

static void open_noder(Noder *noder, Graph *graph, bool refuses_crossings) {
    noder->graph = graph;
    noder->refuses_crossings = refuses_crossings;
    noder->misses = 0;
    noder->most_misses = INT64_MAX;
    LIST_INIT(&noder->cuts);
    graph_sort(graph);
}

bool graph_node_plainly(Graph *graph, bool refuses_crossings) {
    Noder noder;
    open_noder(&noder, graph, refuses_crossings);
    if (refuses_crossings || !graph->is_crowded)
        find_cuts(&noder, EDGES_NOT_NODED);
    if (noder.cuts.count > 0 && !graph->is_crowded) {
        graph_cut(graph, &noder.cuts);
        graph_sort(graph);
    }
    LIST_FREE(&noder.cuts);
    return !graph->is_crowded;
}

void graph_node(Graph *graph) {
    Noder noder;
    open_noder(&noder, graph, false);
    for (int round = 1; budget_ok(graph->budget); round++) {
        find_cuts(&noder, round == 1 ? EDGES_NOT_NODED : EDGES_NEW);
        if (noder.cuts.count == 0)
            break;
        if (round == 1)
            noder.most_misses = 4 * noder.misses + (int64_t)noder.cuts.count + SPARE_MISSES;
        const GraphEdge *restless = &graph->edges.items[noder.cuts.items[0].edge];
        if (round == MAX_ROUNDS)
            graph_fail(graph, FAULT_UNSETTLED, restless, restless);
        graph_cut(graph, &noder.cuts);
        graph_sort(graph);
        if (!graph->is_crowded)
            break;
    }
    LIST_FREE(&noder.cuts);
}
