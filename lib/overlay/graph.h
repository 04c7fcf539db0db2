/* The graph that an overlay works on. Points within the band of each other are one vertex. */
#ifndef COLLIDE_OVERLAY_GRAPH_H
#define COLLIDE_OVERLAY_GRAPH_H

#include "curve/reshape.h"
#include "math/list.h"
#include "shape/posed_outline.h"

/* What an edge stands for. A set of operands has bit k for operand k. */
typedef struct EdgeLabel {
    int32_t windings[2]; /* by operand: how much higher its winding number is on the left than on the right */
    uint32_t source;     /* the part or ring it comes from */
    uint8_t thin, spike; /* the operands that it is such an edge of */
    bool slivers_are_thin; /* where its source has no width, that is thin and not a spike */
} EdgeLabel;

/* It runs from its lower vertex by x, then y. Both are the same for a lone point. */
typedef struct GraphEdge {
    uint32_t vertices[2];
    const Arc *arc; /* NULL for a span */
    EdgeLabel label;
    bool is_new; /* it has not been tested against the others */
} GraphEdge;

typedef enum FaultKind {
    FAULT_NONE,
    FAULT_CROSSING,  /* the two edges cross */
    FAULT_WINDING,   /* beside the edge, given twice, the solid is cut out or covered twice */
    FAULT_UNSETTLED, /* rounding left the graph inconsistent near the edge, given twice */
} FaultKind;

typedef struct OverlayFault {
    FaultKind kind;
    Vec edges[2][2];
} OverlayFault;

typedef struct ArcBlock ArcBlock;

typedef struct Graph {
    double band;
    Budget *budget;
    LIST(Vec, 32) points; /* by vertex */
    LIST(GraphEdge, 32) edges;
    size_t merged_count; /* of edges, after the last merge */
    uint32_t *grid;      /* a hash table of vertices by grid cell */
    size_t grid_size;
    ArcBlock *arcs;
    OverlayFault fault;
} Graph;

/* The graph must stay in place. */
void graph_open(Graph *graph, double band, Budget *budget);
void graph_close(Graph *graph);

/* The vertex at this point, which is new only if none is near. */
uint32_t graph_vertex(Graph *graph, Vec point);

void graph_add_span(Graph *graph, uint32_t from, uint32_t to, EdgeLabel label);

/* The stretch of a true arc between two values of t, which end within about a band of the vertices. */
void graph_add_arc(Graph *graph, uint32_t from, uint32_t to, const Arc *arc, const double t[2],
                   EdgeLabel label);

/* Makes one edge of those that coincide, and drops those that cancel. Every source must be whole. */
void graph_merge_edges(Graph *graph);

/* The same if the edges have doubled, so that a million tiles never hold all their seams at once. */
void graph_compact(Graph *graph);

/* Numbers the vertices by x, then y, and drops those without an edge. The edges follow their first vertices,
 * so a sweep finds all that it reads close together in memory. No vertex can be added afterwards. */
void graph_sort_vertices(Graph *graph);

/* Fails the budget, and records the place unless it had failed before. */
void graph_fail(Graph *graph, FaultKind kind, const GraphEdge *first, const GraphEdge *second);

/* Like calloc, but it fails the budget too. */
void *graph_allocate(const Graph *graph, size_t count, size_t item_size);

static inline Vec graph_end(const Graph *graph, const GraphEdge *edge, int end) {
    return graph->points.items[edge->vertices[end]];
}

static inline bool graph_edge_is_point(const GraphEdge *edge) {
    return edge->vertices[0] == edge->vertices[1];
}

static inline Track graph_track(const Graph *graph, const GraphEdge *edge) {
    if (edge->arc)
        return track_of_arc(edge->arc, vec(0, 0));
    Vec from = graph_end(graph, edge, 0), to = graph_end(graph, edge, 1);
    return track_of_span(from, to);
}

#endif
