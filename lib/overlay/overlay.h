/* The normaliser: it turns any set of chains, straight or curved, into a clean outline. A union, a fill rule,
 * a repair and the common part of two shapes are all this one overlay, in the steps of JTS's OverlayNG:
 *
 *     cascade.c    merges pieces that pile up, a few neighbours at a time
 *     graph.c      makes one vertex of points that differ by rounding, and merges equal edges
 *     noding.c     cuts the edges wherever they meet, until they meet only at their ends
 *     snapping.c   closes the gaps within the band, if there are any
 *     labelling.c  sweeps the plane for the winding numbers beside each edge, and verifies the graph
 *     linking.c    joins the edges that are kept into chains, and chains.c makes the outline
 *
 * In a clean outline no chains cross, no edge lies on or in a solid that it does not bound, and each corner
 * of a solid chain is one wedge of the solid. So the queries know nothing of seams, cracks or touching rings.
 */
#ifndef COLLIDE_OVERLAY_OVERLAY_H
#define COLLIDE_OVERLAY_OVERLAY_H

#include "overlay/graph.h"

/* Which points are solid, by the winding numbers of the two operands. All but the last three read operand 0.
 */
typedef enum OverlayRule {
    RULE_NONZERO,
    RULE_EVENODD,
    RULE_POSITIVE, /* and what has no area is dropped */
    RULE_EDGES,    /* none: every edge is kept, for an Arrangement */
    RULE_POLYGON,  /* it is a fault if edges cross, or a winding number is not 0 or 1 */
    RULE_UNION,
    RULE_INTERSECTION,
    RULE_DIFFERENCE,
} OverlayRule;

typedef struct OverlayJob {
    OverlayRule rule;
    double band;
    void (*feed)(Graph *graph, const void *input); /* adds the edges; it may be called again */
    const void *input;
} OverlayJob;

/* The caller frees the outline. NULL if nothing is left, or if the budget has failed: then with
 * COLLIDE_INVALID for a fault of RULE_POLYGON, or COLLIDE_INTERNAL if the graph would not settle, and `fault`
 * says where. */
Outline *overlay(const OverlayJob *job, Budget *budget, OverlayFault *fault);

#endif
