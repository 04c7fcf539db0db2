/* Every intersection of two outlines, and the clusters that they form. */
#ifndef COLLIDE_CONTACT_EDGE_INTERSECTIONS_H
#define COLLIDE_CONTACT_EDGE_INTERSECTIONS_H

#include "contact/posed_pair.h"
#include "math/list.h"

/* Where two edges meet. Intersections that share a near vertex form a cluster: one contact, however many
 * edges take part in it. */
typedef struct EdgeIntersection {
    Intersection where;
    EdgePair edges;
    uint32_t cluster; /* the index of one of the cluster's intersections, set by edge_intersections_cluster */
    int degree;       /* in that one: the cluster's total */
    bool loose;       /* in that one: the cluster holds a free end */
} EdgeIntersection;

typedef LIST(EdgeIntersection, 24) EdgeIntersections;

static inline bool edges_have_anchor(const PosedPair *pair, EdgePair edges) {
    return outline_is_anchor(posed_pair_outline(pair, SIDE_A), edges.of[SIDE_A]) ||
           outline_is_anchor(posed_pair_outline(pair, SIDE_B), edges.of[SIDE_B]);
}

/* Whether either edge can stop the other. */
static inline bool edges_have_faces(const PosedPair *pair, EdgePair edges) {
    return !edges_pass_freely(pair, edges) && !edges_have_anchor(pair, edges);
}

/* Adds the intersections of two edges. Returns whether one of them alone crosses from side to side. */
bool edge_intersections_add(EdgeIntersections *intersections, const PosedPair *pair, EdgePair edges);

/* The same for every edge pair; with `stop_at_crossing`, only up to the first that holds a crossing. */
bool edge_intersections_gather(EdgeIntersections *intersections, const PosedPair *pair,
                               bool stop_at_crossing);

/* Fills an empty list with whole clusters: those that meet a box, and perhaps others. */
void edge_intersections_gather_near(EdgeIntersections *intersections, const PosedPair *pair, Aabb box);

/* Sorts the intersections by edge pair and finds their clusters. */
void edge_intersections_cluster(EdgeIntersections *intersections, const PosedPair *pair);

/* The intersection's place on one outline, or the middle of its stretch. */
Vec edge_intersection_middle(const PosedPair *pair, const EdgeIntersection *intersection, Side side);

/* Whether the outlines cross from side to side in this intersection's cluster. */
static inline bool edge_intersection_crosses(const EdgeIntersections *intersections, const PosedPair *pair,
                                             size_t index) {
    const EdgeIntersection *head = &intersections->items[intersections->items[index].cluster];
    return head->degree != 0 && !head->loose && !edges_pass_freely(pair, head->edges);
}

#endif
