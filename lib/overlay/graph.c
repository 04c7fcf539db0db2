/* Vertices are snapped as in JTS's SnappingNoder: a point joins a vertex that is near, found in a spatial
 * hash, or else founds one. Tiles need nothing more, as their shared edges then cancel. */
#include "overlay/graph.h"

#include "math/point_order.h"

#include <string.h>

/* Wide enough that a point is seldom near a second cell. */
#define CELL_BANDS 4

/* Puts the cells' borders where round coordinates are not. */
#define CELL_OFFSET 0.11803398875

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

void graph_open(Graph *graph, double band, double tolerance, Budget *budget) {
    graph->band = band;
    graph->tolerance = tolerance;
    graph->is_crowded = graph->has_moved = graph->is_network = false;
    graph->cells_per_unit = 1 / (CELL_BANDS * band);
    graph->noded_sources = 0;
    graph->budget = budget;
    LIST_INIT(&graph->points);
    LIST_INIT(&graph->edges);
    graph->merged_count = graph->grid_size = 0;
    graph->grid = NULL;
    graph->arcs = NULL;
    graph->fault = (OverlayFault){.kind = FAULT_NONE};
}

static void drop_grid(Graph *graph) {
    free(graph->grid);
    graph->grid = NULL;
    graph->grid_size = 0;
}

void graph_clear(Graph *graph) {
    drop_grid(graph);
    LIST_FREE(&graph->points);
    LIST_FREE(&graph->edges);
    LIST_INIT(&graph->points);
    LIST_INIT(&graph->edges);
}

void graph_close(Graph *graph) {
    while (graph->arcs) {
        ArcBlock *block = graph->arcs;
        graph->arcs = block->previous;
        free(block);
    }
    graph_clear(graph);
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
    void *memory = budget_ok(graph->budget) ? allocate_array(count + 1, item_size) : NULL;
    if (!memory)
        budget_fail(graph->budget, COLLIDE_NO_MEMORY);
    return memory;
}

void *graph_allocate_zeros(const Graph *graph, size_t count, size_t item_size) {
    void *memory = graph_allocate(graph, count, item_size);
    return memory ? memset(memory, 0, count * item_size) : NULL;
}

static inline int64_t cell_of(const Graph *graph, double coordinate) {
    return (int64_t)nearest_whole(coordinate * graph->cells_per_unit + CELL_OFFSET);
}

static size_t bucket_of(const Graph *graph, int64_t column, int64_t row) {
    uint64_t hash = (uint64_t)column * 0x9E3779B97F4A7C15U + (uint64_t)row * 0xC2B2AE3D27D4EB4FU;
    hash = (hash ^ hash >> 32) * 0xD6E8FEB86659FD93U;
    return (size_t)(hash >> 32) & (graph->grid_size - 1);
}

static void enter_in_grid(Graph *graph, uint32_t vertex) {
    Vec point = graph->points.items[vertex];
    size_t bucket = bucket_of(graph, cell_of(graph, point.x), cell_of(graph, point.y));
    while (graph->grid[bucket] != NO_VERTEX)
        bucket = (bucket + 1) & (graph->grid_size - 1);
    graph->grid[bucket] = vertex;
}

static bool grow_grid(Graph *graph, size_t vertex_count) {
    size_t size = 256;
    while (size < 4 * vertex_count)
        size *= graph->grid_size ? 4 : 2;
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

/* The bucket of a vertex within the radius, or else the free one in which the cell's search ends. */
static inline size_t find_in_cell(const Graph *graph, int64_t column, int64_t row, Vec point, double radius) {
    size_t bucket = bucket_of(graph, column, row);
    for (; graph->grid[bucket] != NO_VERTEX; bucket = (bucket + 1) & (graph->grid_size - 1)) {
        Vec offset = vec_sub(graph->points.items[graph->grid[bucket]], point);
        if (vec_dot(offset, offset) <= radius * radius)
            break;
    }
    return bucket;
}

/* The same for all cells within the radius. The free bucket is that of the point's own cell. */
static inline size_t find_bucket(const Graph *graph, Vec point, double radius) {
    size_t own = find_in_cell(graph, cell_of(graph, point.x), cell_of(graph, point.y), point, radius);
    if (graph->grid[own] != NO_VERTEX)
        return own;
    int64_t columns[2] = {cell_of(graph, point.x - radius), cell_of(graph, point.x + radius)},
            rows[2] = {cell_of(graph, point.y - radius), cell_of(graph, point.y + radius)};
    for (int i = 0; i < 4 && (columns[0] != columns[1] || rows[0] != rows[1]); i++) {
        size_t bucket = find_in_cell(graph, columns[i / 2], rows[i % 2], point, radius);
        if (graph->grid[bucket] != NO_VERTEX)
            return bucket;
    }
    return own;
}

static inline bool has_room_in_grid(Graph *graph) {
    return 2 * graph->points.count < graph->grid_size || grow_grid(graph, graph->points.count);
}

void graph_expect_vertices(Graph *graph, size_t count) {
    if (graph->grid_size == 0)
        grow_grid(graph, count);
}

uint32_t graph_find_vertex(Graph *graph, Vec point, double radius) {
    return has_room_in_grid(graph) ? graph->grid[find_bucket(graph, point, radius)] : NO_VERTEX;
}

/* Vertices attract from further than edges do. So a vertex at which an edge is cut is well between its ends,
 * and both pieces are shorter than the edge was. */
uint32_t graph_vertex(Graph *graph, Vec point) {
    if (!has_room_in_grid(graph))
        return 0;
    uint32_t *entry = &graph->grid[find_bucket(graph, point, WIDE_BANDS * graph->tolerance)];
    if (*entry != NO_VERTEX)
        return *entry;
    uint32_t vertex = (uint32_t)graph->points.count;
    LIST_PUSH(&graph->points, point, graph->budget);
    return vertex < graph->points.count ? *entry = vertex : 0;
}

/* What is left of a solid that has no width here. */
static void collapse(EdgeLabel *label, const EdgeLabel *of) {
    uint8_t operands = (uint8_t)((of->windings[0] != 0) | (of->windings[1] != 0) << 1);
    *(of->slivers_are_thin ? &label->thin : &label->spike) |= operands;
}

static void add_edge(Graph *graph, uint32_t from, uint32_t to, OwnedArc *owned, EdgeLabel label) {
    if (!budget_ok(graph->budget))
        return;
    Vec start = graph->points.items[from], end = graph->points.items[to];
    bool backward = vec_before(end, start);
    graph->is_crowded |= from != to && vec_max_abs(vec_sub(end, start)) <= graph->band;
    label.is_new = true;
    if (backward && owned)
        owned_arc_reverse(owned);
    if (from == to)
        collapse(&label, &label);
    for (int operand = 0; operand < 2; operand++)
        label.windings[operand] *= from == to ? 0 : 1 - 2 * backward;
    GraphEdge edge = {{backward ? to : from, backward ? from : to}, owned ? &owned->arc : NULL, label};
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

void graph_copy_edge(Graph *graph, const Graph *from, const GraphEdge *edge, EdgeLabel label) {
    Vec ends[2] = {graph_end(from, edge, 0), graph_end(from, edge, 1)};
    uint32_t first = graph_vertex(graph, ends[0]), last = graph_vertex(graph, ends[1]);
    if (!budget_ok(graph->budget))
        return;
    bool is_welded =
        !vec_equal(graph->points.items[first], ends[0]) || !vec_equal(graph->points.items[last], ends[1]);
    OwnedArc *owned = edge->arc && !is_welded ? spare_arc(graph) : NULL;
    if (owned) {
        owned_arc_set(owned, edge->arc, vec(0, 0));
        graph->arcs->count++;
    }
    if (edge->arc && !owned)
        graph_add_arc(graph, first, last, edge->arc, edge->arc->t, label);
    else
        add_edge(graph, first, last, owned, label);
}

/* Of two edges between the same vertices. They meet once if they run together all the way. */
static bool coincide(Graph *graph, const GraphEdge *a, const GraphEdge *b, double tolerance) {
    if (!a->arc && !b->arc)
        return true;
    Track first = graph_track(graph, a), second = graph_track(graph, b);
    Intersection found[MAX_INTERSECTIONS];
    budget_spend(graph->budget, CURVE_STEPS);
    if (tracks_intersect(&first, &second, graph->band, found) != 1)
        return false;
    bool coincides = tracks_intersect(&first, &second, tolerance, found) == 1;
    graph->is_crowded |= !coincides;
    return coincides;
}

/* Two parts cancel along their seam. But once edges move, the two sides of a tip may meet, and they can be of
 * different parts. Taking a seam for that does no harm, as it lies buried. */
static bool runs_back_along(const Graph *graph, const EdgeLabel *a, const EdgeLabel *b) {
    return (a->source == b->source || (graph->has_moved && a->slivers_are_thin)) &&
           ((int64_t)a->windings[0] * b->windings[0] < 0 || (int64_t)a->windings[1] * b->windings[1] < 0);
}

/* Merges into the first of some edges between the same vertices, which are in order of source, all that
 * coincide with it. Returns how many others are left after it. */
static size_t merge_into_first(Graph *graph, GraphEdge *edges, size_t count, double tolerance) {
    EdgeLabel previous = edges[0].label, *label = &edges[0].label;
    size_t left = 0;
    for (size_t i = 1; i < count; i++) {
        const GraphEdge *edge = &edges[i];
        if (!coincide(graph, edges, edge, tolerance)) {
            edges[++left] = *edge;
            continue;
        }
        if (runs_back_along(graph, &previous, &edge->label))
            collapse(label, &previous);
        previous = edge->label;
        for (int operand = 0; operand < 2; operand++)
            label->windings[operand] += edge->label.windings[operand];
        label->thin |= edge->label.thin;
        label->spike |= edge->label.spike;
        if (edges[0].arc && !edge->arc)
            label->is_new = edge->label.is_new;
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
static void merge_at_vertex(Graph *graph, GraphEdge *edges, size_t count, double tolerance) {
    SORT_SHORT(GraphEdge, edges, count, FEW_AT_VERTEX, compare_at_vertex);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && edges[end].vertices[1] == edges[first].vertices[1])
            end++;
        for (size_t left = end - first; left > 0; first++) {
            left = left > 1 ? merge_into_first(graph, &edges[first], left, tolerance) : 0;
            const EdgeLabel *label = &edges[first].label;
            if (label->windings[0] || label->windings[1] || label->thin || label->spike)
                graph->edges.items[graph->edges.count++] = edges[first];
        }
    }
}

/* A counting sort by first vertex brings equal edges together in linear time. */
void graph_merge_edges(Graph *graph, double tolerance) {
    size_t count = graph->edges.count, vertex_count = graph->points.count;
    uint32_t *ends = graph_allocate_zeros(graph, vertex_count + 1, sizeof *ends);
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
            merge_at_vertex(graph, sorted + first, ends[vertex] - first, tolerance);
        graph->merged_count = graph->edges.count;
    }
    free(ends);
    free(sorted);
}

void graph_compact(Graph *graph) {
    size_t count = graph->edges.count;
    if (count <= UNMERGED_EDGES + 2 * graph->merged_count + graph->points.count / 8)
        return;
    graph_merge_edges(graph, graph->tolerance);
    if (graph->merged_count == count) /* with no seam so far, the next merge can wait longer */
        graph->merged_count *= 2;
}

void graph_sort(Graph *graph) {
    drop_grid(graph);
    uint32_t *numbers = graph_allocate_zeros(graph, graph->points.count, sizeof *numbers);
    NumberedPoint *sorted = graph_allocate(graph, 2 * graph->points.count, sizeof *sorted);
    if (numbers && sorted) {
        GraphEdge *edges = graph->edges.items;
        for (size_t i = 0; i < graph->edges.count; i++)
            numbers[edges[i].vertices[0]] = numbers[edges[i].vertices[1]] = 1;
        uint32_t count = 0;
        for (uint32_t vertex = 0; vertex < graph->points.count; vertex++)
            if (numbers[vertex])
                sorted[count++] = (NumberedPoint){graph->points.items[vertex], vertex};
        sort_points(sorted, sorted + count, count);
        for (uint32_t i = 0; i < count; i++) {
            numbers[sorted[i].number] = i;
            graph->points.items[i] = sorted[i].point;
        }
        graph->points.count = count;
        for (size_t i = 0; i < graph->edges.count; i++)
            for (int end = 0; end < 2; end++)
                edges[i].vertices[end] = numbers[edges[i].vertices[end]];
    }
    free(numbers);
    free(sorted);
    graph_merge_edges(graph, graph->tolerance);
}
