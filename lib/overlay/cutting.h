/* Cuts the edges of a graph at vertices that lie on or beside them. */
#ifndef COLLIDE_OVERLAY_CUTTING_H
#define COLLIDE_OVERLAY_CUTTING_H

#include "overlay/graph.h"

typedef struct GraphCut {
    uint32_t edge, vertex;
    double along; /* orders the cuts of an edge; on an arc it is the value of t */
} GraphCut;

typedef LIST(GraphCut, 32) GraphCuts;

/* Lists a cut of the edge with this index, unless the vertex ends the edge. Returns its `along`. */
double cuts_add(GraphCuts *cuts, const Graph *graph, uint32_t index, uint32_t vertex);

/* By edge, and along each. Marks the graph as crowded if a piece would be very short. */
void cuts_sort(GraphCuts *cuts, Graph *graph);

/* Replaces each edge that has cuts by its pieces, which are new. The cuts are sorted, and may repeat. */
void graph_cut(Graph *graph, const GraphCuts *cuts);

#endif
