/* The steps of an overlay, and what they hand each other. Each does nothing once the budget has failed. */
#ifndef COLLIDE_OVERLAY_STEPS_H
#define COLLIDE_OVERLAY_STEPS_H

#include "overlay/chains.h"
#include "overlay/overlay.h"

/* Afterwards the graph is sorted, its edges meet only at their ends, and no vertex is within the tolerance of
 * an edge that it does not end. */
void graph_node(Graph *graph);

/* The same in one round. False if the graph is crowded: it has then not moved, but may not be noded. */
bool graph_node_plainly(Graph *graph, bool refuses_crossings);

/* Fills the empty graph `snapped` with a copy in which the gaps within the band are closed. It borrows arcs
 * from `graph`, and has yet to be noded. */
void graph_snap(Graph *graph, Graph *snapped);

/* An edge leaving one of its vertices: twice the edge's index, plus 1 if it leaves the second. */
typedef uint32_t HalfEdge;

#define NO_HALF_EDGE UINT32_MAX

/* What a half-edge is in the result. */
typedef enum Role {
    ROLE_NONE,
    ROLE_SOLID_LEFT,  /* it bounds a solid, which lies to its left */
    ROLE_SOLID_RIGHT, /* the same, the other way */
    ROLE_THIN,
    ROLE_SPIKE,
    ROLE_POINT, /* an edge of no length that stands alone */
} Role;

/* The face just below a vertex, as two half-edges that have it on their left. Either may be NO_HALF_EDGE. */
typedef struct Underside {
    HalfEdge leaving; /* the vertex */
    HalfEdge floor;   /* the first that a line straight down from it meets */
} Underside;

/* By half-edge. Its neighbours about its vertex are those that are kept; spikes have only each other, and at
 * a junction of thin edges the neighbours are those opposite. */
typedef struct Labels {
    unsigned char *roles;
    HalfEdge *clockwise, *anticlockwise;
    Underside *undersides; /* by vertex, under RULE_EDGES only */
} Labels;

/* Of a noded graph. */
Labels graph_label(Graph *graph, OverlayRule rule);
void labels_free(Labels *labels);

void graph_link(const Graph *graph, const Labels *labels, Chains *chains);

#endif
