/* The graph that an overlay works on. Points that differ only by rounding are one vertex. */
#ifndef COLLIDE_OVERLAY_GRAPH_H
#define COLLIDE_OVERLAY_GRAPH_H

#include "curve/reshape.h"
#include "math/list.h"
#include "shape/posed_outline.h"

#define NO_VERTEX UINT32_MAX

/* From here on, the edges of one source are known to meet only at their ends. */
#define FIRST_NODED_SOURCE 0x80000000U

/* What an edge stands for. A set of operands has bit k for operand k. */
typedef struct EdgeLabel {
    int32_t windings[2]; /* by operand: how much higher its winding number is on the left than on the right */
    uint32_t source;     /* the part or ring it comes from */
    uint8_t thin, spike; /* the operands that it is such an edge of */
    bool slivers_are_thin; /* where its source has no width, that is thin and not a spike */
    bool is_new;           /* it has not been tested against the others */
} EdgeLabel;

/* It runs from its lower vertex by x, then y. Both are the same for a lone point. */
typedef struct GraphEdge {
    uint32_t vertices[2];
    const Arc *arc; /* NULL for a span */
    EdgeLabel label;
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
    double tolerance; /* of noding: a small share of the band */
    bool is_crowded;  /* a vertex may be within the band of an edge that it does not end */
    bool has_moved;   /* it was crowded, and has been cut */
    bool is_network;  /* it has only thin spans, and they are left uncut where they merely cross */
    Budget *budget;
    LIST(Vec, 32) points; /* by vertex */
    LIST(GraphEdge, 32) edges;
    size_t merged_count; /* of edges after the last merge, which sets the time of the next */
    uint32_t *grid;      /* a hash table of vertices by grid cell */
    size_t grid_size;    /* 0 while there is no table */
    double cells_per_unit;
    uint32_t noded_sources; /* while 0, no source counts as noded */
    ArcBlock *arcs;
    OverlayFault fault;
} Graph;

/* The graph must stay in place. */
void graph_open(Graph *graph, double band, double tolerance, Budget *budget);
void graph_close(Graph *graph);

/* Frees the vertices and the edges, but not their arcs. */
void graph_clear(Graph *graph);

/* Saves growing the table of a new graph step by step. */
void graph_expect_vertices(Graph *graph, size_t count);

/* The vertex at this point, which is new only if none is near. */
uint32_t graph_vertex(Graph *graph, Vec point);

/* A vertex within the radius, which is at most the band; or NO_VERTEX. */
uint32_t graph_find_vertex(Graph *graph, Vec point, double radius);

static inline uint32_t graph_noded_source(Graph *graph) {
    return FIRST_NODED_SOURCE + graph->noded_sources++;
}

void graph_add_span(Graph *graph, uint32_t from, uint32_t to, EdgeLabel label);

/* The stretch of a true arc between two values of t, which end within about a band of the vertices. */
void graph_add_arc(Graph *graph, uint32_t from, uint32_t to, const Arc *arc, const double t[2],
                   EdgeLabel label);

/* An edge of another graph with the same band. */
void graph_copy_edge(Graph *graph, const Graph *from, const GraphEdge *edge, EdgeLabel label);

/* Makes one edge of those that share both vertices and stay within the tolerance of each other, and drops
 * those that cancel. Every source must be whole. */
void graph_merge_edges(Graph *graph, double tolerance);

/* The same if the edges have doubled, so that a million tiles never hold all their seams at once. */
void graph_compact(Graph *graph);

/* Numbers the vertices by x, then y, drops those without an edge, and merges the edges. They follow their
 * first vertices, so a sweep finds all that it reads close together in memory. */
void graph_sort(Graph *graph);

/* Fails the budget, and records the place unless it had failed before. */
void graph_fail(Graph *graph, FaultKind kind, const GraphEdge *first, const GraphEdge *second);

/* Like malloc and calloc, but they fail the budget too. NULL once that has failed. */
void *graph_allocate(const Graph *graph, size_t count, size_t item_size);
void *graph_allocate_zeros(const Graph *graph, size_t count, size_t item_size);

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
