#include "overlay/cutting.h"

enum {
    FEW_CUTS = 16 /* are sorted by insertion */
};

double cuts_add(GraphCuts *cuts, const Graph *graph, uint32_t index, uint32_t vertex) {
    const GraphEdge *edge = &graph->edges.items[index];
    Vec point = graph->points.items[vertex], from = graph_end(graph, edge, 0);
    double along = edge->arc ? arc_parameter_at(edge->arc, point)
                             : vec_dot(vec_sub(point, from), vec_sub(graph_end(graph, edge, 1), from));
    if (vertex != edge->vertices[0] && vertex != edge->vertices[1] && !graph_edge_is_point(edge))
        LIST_PUSH(cuts, ((GraphCut){index, vertex, along}), graph->budget);
    return along;
}

static int compare_cuts(const void *first, const void *second) {
    const GraphCut *a = first, *b = second;
    return a->along != b->along ? compare_numbers(a->along, b->along) : compare_numbers(a->vertex, b->vertex);
}

static bool has_short_piece(const Graph *graph, const GraphCut *cuts, size_t count) {
    const GraphEdge *edge = &graph->edges.items[cuts[0].edge];
    for (size_t i = 0; i <= count; i++) {
        uint32_t from = i > 0 ? cuts[i - 1].vertex : edge->vertices[0],
                 to = i < count ? cuts[i].vertex : edge->vertices[1];
        if (from != to && vec_max_abs(vec_sub(graph->points.items[to], graph->points.items[from])) <=
                              MARGIN_BANDS * graph->band)
            return true;
    }
    return false;
}

/* A counting sort brings the cuts of each edge together. */
void cuts_sort(GraphCuts *cuts, Graph *graph) {
    uint32_t *ends = graph_allocate_zeros(graph, graph->edges.count + 1, sizeof *ends);
    GraphCut *copy = graph_allocate(graph, cuts->count, sizeof *copy), *items = cuts->items;
    if (ends && copy) {
        for (size_t i = 0; i < cuts->count; i++) {
            copy[i] = items[i];
            ends[items[i].edge + 1]++;
        }
        for (size_t edge = 0; edge < graph->edges.count; edge++)
            ends[edge + 1] += ends[edge];
        for (size_t i = 0; i < cuts->count; i++)
            items[ends[copy[i].edge]++] = copy[i];
        for (size_t first = 0, end = 0; first < cuts->count; first = end) {
            end = ends[items[first].edge];
            SORT_SHORT(GraphCut, items + first, end - first, FEW_CUTS, compare_cuts);
            graph->is_crowded |= has_short_piece(graph, items + first, end - first);
        }
    }
    free(ends);
    free(copy);
}

/* Adds the pieces, and leaves the edge itself standing for nothing. */
static void cut_edge(Graph *graph, const GraphCut *cuts, size_t count) {
    const GraphEdge edge = graph->edges.items[cuts[0].edge];
    graph->edges.items[cuts[0].edge] = (GraphEdge){.vertices = {edge.vertices[0], edge.vertices[0]}};
    if (graph_edge_is_point(&edge)) { /* snapping has shrunk it */
        graph_add_span(graph, edge.vertices[0], edge.vertices[0], edge.label);
        return;
    }
    uint32_t from = edge.vertices[0];
    double t[2] = {0, edge.arc ? edge.arc->t[0] : 0};
    for (size_t i = 0; i <= count; i++) {
        uint32_t to = i < count ? cuts[i].vertex : edge.vertices[1];
        if (to == from)
            continue;
        if (edge.arc) {
            t[0] = t[1];
            t[1] = i < count ? cuts[i].along : edge.arc->t[1];
            graph_add_arc(graph, from, to, edge.arc, t, edge.label);
        } else {
            graph_add_span(graph, from, to, edge.label);
        }
        from = to;
    }
}

void graph_cut(Graph *graph, const GraphCuts *cuts) {
    graph->has_moved |= graph->is_crowded;
    for (size_t first = 0, end = 0; first < cuts->count && budget_ok(graph->budget); first = end) {
        while (end < cuts->count && cuts->items[end].edge == cuts->items[first].edge)
            end++;
        cut_edge(graph, cuts->items + first, end - first);
    }
}
