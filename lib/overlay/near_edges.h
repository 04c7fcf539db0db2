/* The broad phase of an overlay. */
#ifndef COLLIDE_OVERLAY_NEAR_EDGES_H
#define COLLIDE_OVERLAY_NEAR_EDGES_H

#include "overlay/graph.h"

typedef enum EdgeChoice {
    EDGES_NOT_NODED, /* all pairs but those of one noded source */
    EDGES_NEW,       /* the pairs with a new edge */
    EDGES_ALL,
    EDGES_AT_VERTICES, /* of spans: for each vertex near an edge, at least one pair that shows it */
} EdgeChoice;

typedef struct NearEdges {
    EdgeChoice choice;
    bool (*visit)(void *context, uint32_t a, uint32_t b); /* returns whether the two edges meet */
    void *context;
} NearEdges;

/* Visits each pair of edges of a sorted graph that may come within the band, but at a vertex that they share.
 * A pair may be visited twice. */
void visit_near_edges(Graph *graph, const NearEdges *search);

#endif
