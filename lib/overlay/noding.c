/* Iterated snap noding. Each round finds the edges that come within the band of each other, by joining a BVH
 * with itself, and cuts them at a common vertex. A cut moves an edge a little, which may bring it near
 * another, so rounds repeat until one cuts nothing. */
#include "overlay/steps.h"
#include "shape/bvh.h"

/* Ordinary input takes two, and a dense knot of crossings a few more. */
#define MAX_ROUNDS 24

typedef struct NodingCut {
    uint32_t edge, vertex;
    double along;
} NodingCut;

typedef struct Noder {
    Graph *graph;
    bool refuses_crossings;
    BvhItem *items;
    BvhNode *nodes;
    bool *has_new; /* by node: some edge below it is new */
    LIST(NodingCut, 32) cuts;
} Noder;

static void cut_at(Noder *noder, uint32_t index, const Track *track, uint32_t vertex) {
    Graph *graph = noder->graph;
    const GraphEdge *edge = &graph->edges.items[index];
    if (vertex == edge->vertices[0] || vertex == edge->vertices[1] || graph_edge_is_point(edge) ||
        !budget_ok(graph->budget))
        return;
    NodingCut cut = {index, vertex, track_along(track, graph->points.items[vertex])};
    LIST_PUSH(&noder->cuts, cut, graph->budget);
}

/* Where two edges cross or touch away from their ends. It is taken on a span if there is one, and within both
 * boxes, so that a level or upright face stays exactly so. */
static Vec meeting_point(const Track tracks[2], const Intersection *found) {
    Vec point = found->on[track_is_curved(&tracks[SIDE_A]) ? SIDE_B : SIDE_A][0];
    for (Side side = SIDE_A; side <= SIDE_B; side++)
        if (!track_is_curved(&tracks[side]))
            point = aabb_clamp(track_aabb(&tracks[side]), point);
    return point;
}

/* Most near pairs are neighbours in a chain, and plainly part at their common vertex. */
static bool only_share_a_vertex(const Graph *graph, const GraphEdge *a, const GraphEdge *b) {
    for (int i = 0; i < 4; i++) {
        int end_a = i / 2, end_b = i % 2;
        if (a->vertices[end_a] != b->vertices[end_b])
            continue;
        Vec corner = graph_end(graph, a, end_a);
        Vec to_a = vec_sub(graph_end(graph, a, !end_a), corner),
            to_b = vec_sub(graph_end(graph, b, !end_b), corner);
        if (to_a.x * to_b.x <= 0 && to_a.y * to_b.y <= 0) /* edges are monotone, so their boxes only touch */
            return true;
        double longer = max2(vec_max_abs(to_a), vec_max_abs(to_b));
        return !a->arc && !b->arc && fabs(vec_cross(to_a, to_b)) > CLEAR_BANDS * graph->band * longer;
    }
    return false;
}

static void node_pair(Noder *noder, uint32_t a, uint32_t b) {
    Graph *graph = noder->graph;
    const GraphEdge *edges[2] = {&graph->edges.items[a], &graph->edges.items[b]};
    if (!(edges[0]->is_new || edges[1]->is_new) || only_share_a_vertex(graph, edges[0], edges[1]))
        return;
    Track tracks[2] = {graph_track(graph, edges[0]), graph_track(graph, edges[1])};
    Intersection found[MAX_INTERSECTIONS];
    int count = tracks_intersect(&tracks[0], &tracks[1], graph->band, found);
    budget_spend(graph->budget, edges[0]->arc || edges[1]->arc ? CURVE_STEPS : 2);
    for (const Intersection *at = found; at < found + count; at++) {
        for (int i = 0; i < 4; i++)
            if (at->near_end[i / 2][i % 2])
                cut_at(noder, i / 2 ? a : b, &tracks[!(i / 2)], edges[i / 2]->vertices[i % 2]);
        if (intersection_has_end(at, SIDE_A) || intersection_has_end(at, SIDE_B))
            continue;
        if (noder->refuses_crossings)
            graph_fail(graph, FAULT_CROSSING, edges[0], edges[1]);
        uint32_t vertex = graph_vertex(graph, meeting_point(tracks, at));
        cut_at(noder, a, &tracks[0], vertex);
        cut_at(noder, b, &tracks[1], vertex);
    }
}

static void node_leaves(Noder *noder, const BvhNode *a, const BvhNode *b) {
    const BvhItem *items = noder->items;
    for (uint32_t i = a->first; i < a->first + a->count; i++) {
        Aabb box = aabb_of(items[i].from, items[i].to);
        for (uint32_t j = a == b ? i + 1 : b->first; j < b->first + b->count; j++)
            if (aabb_near(box, aabb_of(items[j].from, items[j].to), noder->graph->band))
                node_pair(noder, items[i].edge, items[j].edge);
    }
}

static void join_nodes(Noder *noder, uint32_t first, uint32_t second) {
    const BvhNode *a = &noder->nodes[first], *b = &noder->nodes[second];
    if (!(noder->has_new[first] || noder->has_new[second]) || !budget_spend(noder->graph->budget, 1) ||
        (a != b && obb_gap(&a->obb, &b->obb, vec(0, 0)) > WIDE_BANDS * noder->graph->band))
        return;
    if (a->count > 0 && b->count > 0) {
        node_leaves(noder, a, b);
    } else if (a == b) {
        join_nodes(noder, a->first, a->first);
        join_nodes(noder, a->first + 1, a->first + 1);
        join_nodes(noder, a->first, a->first + 1);
    } else {
        bool opens_a = bvh_opens_first(a, b);
        for (uint32_t child = 0; child < 2; child++)
            join_nodes(noder, opens_a ? a->first + child : first, opens_a ? second : b->first + child);
    }
}

static void find_cuts(Noder *noder) {
    Graph *graph = noder->graph;
    GraphEdge *edges = graph->edges.items;
    size_t count = graph->edges.count, node_count = bvh_size(count);
    noder->items = graph_allocate(graph, count, sizeof *noder->items);
    noder->nodes = graph_allocate(graph, node_count, sizeof *noder->nodes);
    noder->has_new = graph_allocate(graph, node_count, sizeof *noder->has_new);
    if (noder->items && noder->nodes && noder->has_new) {
        for (uint32_t i = 0; i < count; i++)
            noder->items[i] =
                bvh_item(graph_end(graph, &edges[i], 0), graph_end(graph, &edges[i], 1), edges[i].arc, i);
        if (!bvh_arrange_scattered(noder->items, count, noder->nodes))
            budget_fail(graph->budget, COLLIDE_NO_MEMORY);
        for (size_t i = node_count; budget_ok(graph->budget) && i-- > 0;) {
            const BvhNode *node = &noder->nodes[i];
            bool has_new =
                node->count == 0 && (noder->has_new[node->first] || noder->has_new[node->first + 1]);
            for (uint32_t j = 0; j < node->count; j++)
                has_new |= edges[noder->items[node->first + j].edge].is_new;
            noder->has_new[i] = has_new;
        }
        if (budget_ok(graph->budget))
            join_nodes(noder, 0, 0);
    }
    for (size_t i = 0; i < count; i++)
        edges[i].is_new = false;
    free(noder->items);
    free(noder->nodes);
    free(noder->has_new);
}

static int compare_cuts(const void *first, const void *second) {
    const NodingCut *a = first, *b = second;
    if (a->edge != b->edge)
        return compare_numbers(a->edge, b->edge);
    return a->along != b->along ? compare_numbers(a->along, b->along) : compare_numbers(a->vertex, b->vertex);
}

/* Adds the pieces, and leaves the edge itself standing for nothing. */
static void cut_edge(Graph *graph, const NodingCut *cuts, size_t count) {
    const GraphEdge edge = graph->edges.items[cuts[0].edge];
    graph->edges.items[cuts[0].edge] = (GraphEdge){.vertices = {edge.vertices[0], edge.vertices[0]}};
    uint32_t from = edge.vertices[0];
    double t[2] = {0, edge.arc ? edge.arc->t[0] : 0};
    for (size_t i = 0; i <= count; i++) {
        uint32_t to = i < count ? cuts[i].vertex : edge.vertices[1];
        if (to == from)
            continue;
        if (edge.arc) {
            t[0] = t[1];
            t[1] =
                i < count ? max2(t[0], arc_parameter_at(edge.arc, graph->points.items[to])) : edge.arc->t[1];
            graph_add_arc(graph, from, to, edge.arc, t, edge.label);
        } else {
            graph_add_span(graph, from, to, edge.label);
        }
        from = to;
    }
}

static void make_cuts(Noder *noder) {
    LIST_SORT(&noder->cuts, compare_cuts);
    const NodingCut *cuts = noder->cuts.items;
    for (size_t first = 0, end = 0; first < noder->cuts.count; first = end) {
        while (end < noder->cuts.count && cuts[end].edge == cuts[first].edge)
            end++;
        cut_edge(noder->graph, cuts + first, end - first);
    }
}

void graph_node(Graph *graph, bool refuses_crossings) {
    Noder noder = {.graph = graph, .refuses_crossings = refuses_crossings};
    LIST_INIT(&noder.cuts);
    for (int round = 1; budget_ok(graph->budget); round++) {
        graph_merge_edges(graph);
        noder.cuts.count = 0;
        if (graph->edges.count > 1)
            find_cuts(&noder);
        if (noder.cuts.count == 0)
            break;
        const GraphEdge *restless = &graph->edges.items[noder.cuts.items[0].edge];
        if (round == MAX_ROUNDS)
            graph_fail(graph, FAULT_UNSETTLED, restless, restless);
        make_cuts(&noder);
    }
    LIST_FREE(&noder.cuts);
}
