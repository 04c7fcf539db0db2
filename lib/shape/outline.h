/* The outline of a bounded shape: chains of spans and arcs, under a bounding volume hierarchy (BVH) of
 * oriented boxes. */
#ifndef COLLIDE_SHAPE_OUTLINE_H
#define COLLIDE_SHAPE_OUTLINE_H

#include "curve/arc.h"
#include "shape/shape.h"

#define NO_EDGE UINT32_MAX

/* Edges first to last. The point after the last is no edge's start. */
typedef struct Chain {
    uint32_t first, last;
    bool closed;
} Chain;

/* One cache line, beside its sibling: a walk of large trees waits on memory more than on arithmetic. */
typedef struct BvhNode {
    Obb obb;
    uint32_t first;        /* of its two children, or of a leaf's edges in `order` */
    uint32_t count;        /* of a leaf's edges; 0 if it has children */
    float heading, spread; /* its normal cone, kept as directions: its edges and their first corners run
                              within `spread` radians of `heading` */
} BvhNode;

/* Edge i runs from points[i] to points[i + 1]. A solid lies to the left of every edge. A lone point is one
 * edge of no length. */
typedef struct Outline {
    const Vec *points;
    const Vec *directions; /* unit, at the start of each edge */
    const Arc *arcs;       /* one for each edge, or NULL if all are straight */
    const Chain *chains;
    const uint32_t *chain_of; /* for each edge, or NULL if there is one chain */
    const bool *pinched;      /* edges that touch another, where there may be no inside; NULL if none do */
    const BvhNode *nodes;
    const uint32_t *order;
    uint32_t chain_count;
    bool solid;
} Outline;

/* The most edges of any shape but a polygon or a polyline. */
#define MAX_TRACED_EDGES 16

/* Room for the outline of such a shape, which is made when a query needs it. It must stay in place. */
typedef struct Tracing {
    Outline outline;
    Vec points[MAX_TRACED_EDGES + 1], directions[MAX_TRACED_EDGES];
    Arc arcs[MAX_TRACED_EDGES];
    Curve curves[2];
    Chain chain;
    BvhNode node;
} Tracing;

/* The outline of a bounded shape that is no polygon or polyline, turned about the origin. */
const Outline *trace_shape(Tracing *tracing, const Shape *shape, Vec turn);

/* An open chain of a few spans. `directions` may be NULL, and the points then give them. */
const Outline *trace_spans(Tracing *tracing, const Vec *points, const Vec *directions, uint32_t span_count);

/* How many nodes the tree over so many edges has. */
size_t bvh_size(size_t edge_count);

/* Fills `nodes` and `order` for an outline of spans whose points, directions and chains are set. False if
 * memory ran out. */
bool bvh_build(const Outline *outline, BvhNode *nodes, uint32_t *order);

static inline uint32_t outline_edge_count(const Outline *outline) {
    return outline->chains[outline->chain_count - 1].last + 2 - outline->chain_count;
}

static inline const Chain *outline_chain(const Outline *outline, uint32_t edge) {
    return &outline->chains[outline->chain_of ? outline->chain_of[edge] : 0];
}

/* The edge before the start (end 0) or after the end (end 1) of this one, or NO_EDGE. */
static inline uint32_t outline_neighbour(const Outline *outline, uint32_t edge, int end) {
    const Chain *chain = outline_chain(outline, edge);
    if (edge != (end ? chain->last : chain->first))
        return end ? edge + 1 : edge - 1;
    if (!chain->closed)
        return NO_EDGE;
    return end ? chain->first : chain->last;
}

static inline bool outline_is_point(const Outline *outline) {
    return outline->chains[0].last == 0 && vec_equal(outline->points[0], outline->points[1]);
}

static inline bool outline_is_pinched(const Outline *outline, uint32_t edge) {
    return outline->pinched && outline->pinched[edge];
}

#endif
