/* Vertices are snapped as in JTS's SnappingNoder: a point joins a vertex that is near, found in a spatial
 * hash, or else founds one. Tiles need nothing more, as their shared edges then cancel. */
#include "overlay/graph.h"

#include <string.h>

#define NO_INDEX UINT32_MAX

/* Wide enough that a point is seldom near a second cell. */
#define CELL_BANDS 128

/* Puts the cells' borders where round coordinates are not. */
#define CELL_OFFSET 0.38196601125

enum {
    ARCS_IN_BLOCK = 32,
    UNMERGED_EDGES = 4096, /* may always wait for the next merge */
    FEW_AT_VERTEX = 8,     /* an insertion sort is quicker than a call */
};

/* Arcs are pointed to, so they cannot live in a list that moves. */
struct ArcBlock {
    ArcBlock *previous;
    size_t count;
    OwnedArc items[ARCS_IN_BLOCK];
};

void graph_open(Graph *graph, double band, Budget *budget) {
    graph->band = band;
    graph->budget = budget;
    LIST_INIT(&graph->points);
    LIST_INIT(&graph->edges);
    graph->merged_count = graph->grid_size = 0;
    graph->grid = NULL;
    graph->arcs = NULL;
    graph->fault = (OverlayFault){.kind = FAULT_NONE};
}

void graph_close(Graph *graph) {
    while (graph->arcs) {
        ArcBlock *block = graph->arcs;
        graph->arcs = block->previous;
        free(block);
    }
    free(graph->grid);
    LIST_FREE(&graph->points);
    LIST_FREE(&graph->edges);
}

void graph_fail(Graph *graph, FaultKind kind, const GraphEdge *first, const GraphEdge *second) {
    if (!budget_ok(graph->budget))
        return;
    graph->fault = (OverlayFault){kind,
                                  {{graph_end(graph, first, 0), graph_end(graph, first, 1)},
                                   {graph_end(graph, second, 0), graph_end(graph, second, 1)}}};
    budget_fail(graph->budget, kind == FAULT_UNSETTLED ? COLLIDE_INTERNAL : COLLIDE_INVALID);
}

void *graph_allocate(const Graph *graph, size_t count, size_t item_size) {
    void *memory = budget_ok(graph->budget) ? calloc(count + 1, item_size) : NULL;
    if (!memory)
        budget_fail(graph->budget, COLLIDE_NO_MEMORY);
    return with_huge_pages(memory, count * item_size);
}

static int64_t cell_of(const Graph *graph, double coordinate) {
    return (int64_t)floor(coordinate / (CELL_BANDS * graph->band) + CELL_OFFSET);
}

static size_t bucket_of(const Graph *graph, int64_t column, int64_t row) {
    uint64_t hash = (uint64_t)column * 0x9E3779B97F4A7C15U + (uint64_t)row * 0xC2B2AE3D27D4EB4FU;
    hash = (hash ^ hash >> 32) * 0xD6E8FEB86659FD93U;
    return (size_t)(hash >> 32) & (graph->grid_size - 1);
}

static void enter_in_grid(Graph *graph, uint32_t vertex) {
    Vec point = graph->points.items[vertex];
    size_t bucket = bucket_of(graph, cell_of(graph, point.x), cell_of(graph, point.y));
    while (graph->grid[bucket] != NO_INDEX)
        bucket = (bucket + 1) & (graph->grid_size - 1);
    graph->grid[bucket] = vertex;
}

static bool make_room_in_grid(Graph *graph) {
    if (2 * graph->points.count < graph->grid_size)
        return true;
    size_t size = graph->grid_size ? 4 * graph->grid_size : 128;
    uint32_t *grid = graph_allocate(graph, size, sizeof *grid);
    if (!grid)
        return false;
    free(graph->grid);
    graph->grid = memset(grid, 0xFF, size * sizeof *grid);
    graph->grid_size = size;
    for (uint32_t vertex = 0; vertex < graph->points.count; vertex++)
        enter_in_grid(graph, vertex);
    return true;
}

static uint32_t find_in_cell(const Graph *graph, int64_t column, int64_t row, Vec point, double radius) {
    for (size_t bucket = bucket_of(graph, column, row); graph->grid[bucket] != NO_INDEX;
         bucket = (bucket + 1) & (graph->grid_size - 1)) {
        Vec offset = vec_sub(graph->points.items[graph->grid[bucket]], point);
        if (vec_dot(offset, offset) <= radius * radius)
            return graph->grid[bucket];
    }
    return NO_INDEX;
}

/* Vertices attract from further than edges do. So a vertex that is snapped to an edge is well between its
 * ends, and both pieces are shorter than the edge was. */
uint32_t graph_vertex(Graph *graph, Vec point) {
    if (!budget_ok(graph->budget) || !make_room_in_grid(graph))
        return 0;
    double radius = WIDE_BANDS * graph->band;
    int64_t last_column = cell_of(graph, point.x + radius), last_row = cell_of(graph, point.y + radius);
    for (int64_t column = cell_of(graph, point.x - radius); column <= last_column; column++)
        for (int64_t row = cell_of(graph, point.y - radius); row <= last_row; row++) {
            uint32_t found = find_in_cell(graph, column, row, point, radius);
            if (found != NO_INDEX)
                return found;
        }
    uint32_t vertex = (uint32_t)graph->points.count;
    LIST_PUSH(&graph->points, point, graph->budget);
    if (!budget_ok(graph->budget))
        return 0;
    enter_in_grid(graph, vertex);
    return vertex;
}

/* What is left of a solid that has no width here. */
static void collapse(EdgeLabel *label, const EdgeLabel *of) {
    uint8_t operands = (uint8_t)((of->windings[0] != 0) | (of->windings[1] != 0) << 1);
    *(of->slivers_are_thin ? &label->thin : &label->spike) |= operands;
}

static void add_edge(Graph *graph, uint32_t from, uint32_t to, OwnedArc *owned, EdgeLabel label) {
    if (!budget_ok(graph->budget))
        return;
    bool backward = vec_before(graph->points.items[to], graph->points.items[from]);
    if (backward && owned)
        owned_arc_reverse(owned);
    if (from == to)
        collapse(&label, &label);
    for (int operand = 0; operand < 2; operand++)
        label.windings[operand] *= from == to ? 0 : 1 - 2 * backward;
    GraphEdge edge = {{backward ? to : from, backward ? from : to}, owned ? &owned->arc : NULL, label, true};
    LIST_PUSH(&graph->edges, edge, graph->budget);
}

void graph_add_span(Graph *graph, uint32_t from, uint32_t to, EdgeLabel label) {
    add_edge(graph, from, to, NULL, label);
}

/* The next free one, which stays free until it is counted. */
static OwnedArc *spare_arc(Graph *graph) {
    if (!graph->arcs || graph->arcs->count == ARCS_IN_BLOCK) {
        ArcBlock *block = malloc(sizeof *block);
        if (!block) {
            budget_fail(graph->budget, COLLIDE_NO_MEMORY);
            return NULL;
        }
        block->previous = graph->arcs;
        block->count = 0;
        graph->arcs = block;
    }
    return &graph->arcs->items[graph->arcs->count];
}

void graph_add_arc(Graph *graph, uint32_t from, uint32_t to, const Arc *arc, const double t[2],
                   EdgeLabel label) {
    OwnedArc *owned = from != to && budget_spend(graph->budget, CURVE_STEPS) ? spare_arc(graph) : NULL;
    if (owned) {
        owned_arc_set(owned, arc, vec(0, 0));
        owned_arc_trim(owned, t, (Vec[]){graph->points.items[from], graph->points.items[to]}, graph->band);
        owned = owned->arc.curve ? owned : NULL;
        graph->arcs->count += owned != NULL;
    }
    add_edge(graph, from, to, owned, label);
}

/* Of two edges between the same vertices. */
static bool coincide(const Graph *graph, const GraphEdge *a, const GraphEdge *b) {
    if (!a->arc && !b->arc)
        return true;
    Track first = graph_track(graph, a), second = graph_track(graph, b);
    Intersection found[MAX_INTERSECTIONS];
    budget_spend(graph->budget, CURVE_STEPS);
    return tracks_intersect(&first, &second, graph->band, found) == 1;
}

static bool runs_back_along(const EdgeLabel *a, const EdgeLabel *b) {
    return a->source == b->source &&
           ((int64_t)a->windings[0] * b->windings[0] < 0 || (int64_t)a->windings[1] * b->windings[1] < 0);
}

/* Merges into the first of some edges between the same vertices, which are in order of source, all that
 * coincide with it. Returns how many others are left after it. */
static size_t merge_into_first(const Graph *graph, GraphEdge *edges, size_t count) {
    EdgeLabel previous = edges[0].label, *label = &edges[0].label;
    size_t left = 0;
    for (size_t i = 1; i < count; i++) {
        const GraphEdge *edge = &edges[i];
        if (!coincide(graph, edges, edge)) {
            edges[++left] = *edge;
            continue;
        }
        if (runs_back_along(&previous, &edge->label))
            collapse(label, &previous);
        previous = edge->label;
        for (int operand = 0; operand < 2; operand++)
            label->windings[operand] += edge->label.windings[operand];
        label->thin |= edge->label.thin;
        label->spike |= edge->label.spike;
        if (edges[0].arc && !edge->arc)
            edges[0].is_new = edge->is_new;
        edges[0].arc = edge->arc ? edges[0].arc : NULL; /* a straight face stays straight */
    }
    return left;
}

static int compare_at_vertex(const void *first, const void *second) {
    const GraphEdge *a = first, *b = second;
    return a->vertices[1] != b->vertices[1] ? compare_numbers(a->vertices[1], b->vertices[1])
                                            : compare_numbers(a->label.source, b->label.source);
}

/* Merges the edges that start at one vertex, and appends what is left to the graph's. */
static void merge_at_vertex(Graph *graph, GraphEdge *edges, size_t count) {
    if (count > FEW_AT_VERTEX)
        qsort(edges, count, sizeof *edges, compare_at_vertex);
    for (size_t i = 1; i < count && count <= FEW_AT_VERTEX; i++)
        for (size_t at = i; at > 0 && compare_at_vertex(&edges[at - 1], &edges[at]) > 0; at--) {
            GraphEdge later = edges[at - 1];
            edges[at - 1] = edges[at];
            edges[at] = later;
        }
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && edges[end].vertices[1] == edges[first].vertices[1])
            end++;
        for (size_t left = end - first; left > 0; first++) {
            left = merge_into_first(graph, &edges[first], left);
            const EdgeLabel *label = &edges[first].label;
            if (label->windings[0] || label->windings[1] || label->thin || label->spike)
                graph->edges.items[graph->edges.count++] = edges[first];
        }
    }
}

/* A counting sort by first vertex brings equal edges together in linear time. */
void graph_merge_edges(Graph *graph) {
    size_t count = graph->edges.count, vertex_count = graph->points.count;
    uint32_t *ends = graph_allocate(graph, vertex_count + 1, sizeof *ends);
    GraphEdge *sorted = graph_allocate(graph, count, sizeof *sorted);
    if (ends && sorted) {
        for (size_t i = 0; i < count; i++)
            ends[graph->edges.items[i].vertices[0] + 1]++;
        for (size_t vertex = 0; vertex < vertex_count; vertex++)
            ends[vertex + 1] += ends[vertex];
        for (size_t i = 0; i < count; i++)
            sorted[ends[graph->edges.items[i].vertices[0]]++] = graph->edges.items[i];
        graph->edges.count = 0;
        for (size_t vertex = 0, first = 0; vertex < vertex_count; first = ends[vertex++])
            merge_at_vertex(graph, sorted + first, ends[vertex] - first);
        graph->merged_count = graph->edges.count;
    }
    free(ends);
    free(sorted);
}

void graph_compact(Graph *graph) {
    if (graph->edges.count > UNMERGED_EDGES + 2 * graph->merged_count + graph->points.count / 8)
        graph_merge_edges(graph);
}

typedef struct NumberedPoint {
    Vec point;
    uint32_t vertex;
} NumberedPoint;

static int compare_points(const void *first, const void *second) {
    Vec a = ((const NumberedPoint *)first)->point, b = ((const NumberedPoint *)second)->point;
    return compare_vecs(a, b);
}

void graph_sort_vertices(Graph *graph) {
    free(graph->grid);
    graph->grid = NULL;
    uint32_t *numbers = graph_allocate(graph, graph->points.count, sizeof *numbers);
    NumberedPoint *sorted = graph_allocate(graph, graph->points.count, sizeof *sorted);
    if (numbers && sorted) {
        GraphEdge *edges = graph->edges.items;
        for (size_t i = 0; i < graph->edges.count; i++)
            numbers[edges[i].vertices[0]] = numbers[edges[i].vertices[1]] = 1;
        uint32_t count = 0;
        for (uint32_t vertex = 0; vertex < graph->points.count; vertex++)
            if (numbers[vertex])
                sorted[count++] = (NumberedPoint){graph->points.items[vertex], vertex};
        qsort(sorted, count, sizeof *sorted, compare_points);
        for (uint32_t i = 0; i < count; i++) {
            numbers[sorted[i].vertex] = i;
            graph->points.items[i] = sorted[i].point;
        }
        graph->points.count = count;
        for (size_t i = 0; i < 2 * graph->edges.count; i++)
            edges[i / 2].vertices[i % 2] = numbers[edges[i / 2].vertices[i % 2]];
    }
    free(numbers);
    free(sorted);
    graph_merge_edges(graph);
}
