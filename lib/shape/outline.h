/* The outline of a bounded shape: chains of spans and arcs, under a bounding volume hierarchy (BVH) of
 * oriented boxes. */
#ifndef COLLIDE_SHAPE_OUTLINE_H
#define COLLIDE_SHAPE_OUTLINE_H

#include "curve/arc.h"
#include "math/simd.h"
#include "shape/convex_hull.h"
#include "shape/raster.h"
#include "shape/shape.h"

#define NO_EDGE UINT32_MAX

typedef enum ChainKind {
    CHAIN_SOLID, /* a ring with a solid to its left */
    CHAIN_THIN,
    CHAIN_SPIKE, /* a stretch of a solid that has no width: it stops a solid, but a thin shape passes it */
    CHAIN_SEAL,  /* two anchors that close a point where solids touch, so that nothing moves through it */
} ChainKind;

/* Edges first to last. The point after the last is no edge's start. */
typedef struct Chain {
    uint32_t first, last;
    ChainKind kind;
    bool closed;
    /* Where a thin chain starts or ends on a solid, that edge is an anchor into it. So what slides along the
     * solid meets a wall there, and not a free end that it could round. Only its direction counts. */
    bool anchored[2];
} Chain;

/* One cache line, beside its sibling: a walk of large trees waits on memory more than on arithmetic. */
typedef struct BvhNode {
    Obb obb;
    uint32_t first;        /* of its two children, or of a leaf's edges in `order` */
    uint16_t count;        /* of a leaf's edges; 0 if it has children */
    bool has_chain_start;  /* one of its edges is the first of a chain */
    float heading, spread; /* its normal cone, kept as directions: its edges and their first corners run
                              within `spread` radians of `heading` */
} BvhNode;

/* Edge i runs from points[i] to points[i + 1]. A lone point is one edge of no length. */
typedef struct Outline {
    const Vec *points;
    const Vec *directions; /* unit, at the start of each edge */
    const Arc *arcs;       /* one for each edge, or NULL if all are straight */
    const Chain *chains;
    const uint32_t *chain_of; /* for each edge, or NULL if there is one chain */
    const BvhNode *nodes;
    const uint32_t *order;
    uint32_t chain_count;
    bool has_solid, has_thin, has_spike, has_seal; /* a chain of that kind */
    bool is_in_ring_order;                         /* `order` rises, so each node holds edges in a row */
    Aabb bounds;

    /* Of a stored outline only. */
    double area;
    ConvexHull hull;
    Raster *raster; /* NULL for a small one */
} Outline;

/* The most edges of any shape that does not store its outline. */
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

/* The outline of a bounded shape that stores none, turned about the origin. */
const Outline *trace_shape(Tracing *tracing, const Shape *shape, Vec turn);

/* An open chain of a few spans. `directions` may be NULL, and the points then give them. */
const Outline *trace_spans(Tracing *tracing, const Vec *points, const Vec *directions, uint32_t span_count);

/* The least and the greatest corner of the box around some points in a pose. */
static inline void posed_points_bounds(const Vec *points, size_t count, Lanes turn, Lanes shift,
                                       Lanes box[2]) {
    Lanes low = lanes_both(INFINITY), high = -low;
    Lanes cosine = lanes_firsts(turn, turn), sine = lanes_flip(lanes_seconds(turn, turn), (Lanes){-1, 1});
    for (size_t i = 0; i < count; i++) {
        Lanes own = lanes_load(&points[i]), point = own * cosine + lanes_swap(own) * sine;
        low = lanes_min(low, point);
        high = lanes_max(high, point);
    }
    box[0] = low + shift;
    box[1] = high + shift;
}

/* The tight box in any pose. It reads only a few edges of a large outline. */
Aabb outline_bounds(const Outline *outline, Pose pose);

/* A stored copy in a pose, with its arcs cut anew where they now turn back in x or y. The caller frees it.
 * NULL if memory ran out. */
Outline *outline_turned(const Outline *outline, Pose pose, double scale);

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

static inline ChainKind outline_kind(const Outline *outline, uint32_t edge) {
    return outline_chain(outline, edge)->kind;
}

/* Whether a point can be stopped by it without ever overlapping it. */
static inline bool outline_has_walls(const Outline *outline) {
    return outline->has_thin || outline->has_seal;
}

/* Seals lie within the solid, so they do not count. */
static inline bool outline_is_all_solid(const Outline *outline) {
    return !outline->has_thin && !outline->has_spike;
}

/* NULL for a span. */
static inline const Arc *outline_arc(const Outline *outline, uint32_t edge) {
    return outline->arcs && outline->arcs[edge].curve ? &outline->arcs[edge] : NULL;
}

/* Whether the vertex between two edges may be the tip of a horn. Snapping can turn a tip the wrong way, which
 * must not make it an inner corner. `in` and `out` are the tangents there, in any one frame. */
static inline bool outline_has_tip(const Outline *outline, uint32_t before, uint32_t after, Vec in, Vec out) {
    const Arc *first = outline_arc(outline, before), *second = outline_arc(outline, after);
    return vec_dot(in, out) < CUSP_COSINE || (first && first->at_tip[1]) || (second && second->at_tip[0]);
}

/* For about so long one of its curves may stay within the band of its tangent. */
static inline double outline_blur(const Outline *outline, double band) {
    return sqrt(DISTINCT_BANDS * band * vec_max_abs(aabb_size(outline->bounds)));
}

/* Among curves, a span as short as that is a piece of one that was too flat to be an arc. */
static inline bool outline_is_straight(const Outline *outline, uint32_t edge, double band) {
    return !outline->arcs ||
           (!outline_arc(outline, edge) &&
            vec_distance(outline->points[edge], outline->points[edge + 1]) > outline_blur(outline, band));
}

static inline bool outline_is_point(const Outline *outline, uint32_t edge) {
    const Chain *chain = outline_chain(outline, edge);
    return chain->first == chain->last && vec_equal(outline->points[edge], outline->points[edge + 1]);
}

static inline bool outline_is_anchor(const Outline *outline, uint32_t edge) {
    const Chain *chain = outline_chain(outline, edge);
    return (chain->anchored[0] && edge == chain->first) || (chain->anchored[1] && edge == chain->last);
}

/* Without its anchors. */
static inline Chain bare_chain(const Chain *chain) {
    return (Chain){
        chain->first + chain->anchored[0], chain->last - chain->anchored[1], chain->kind, chain->closed, {0}};
}

#endif
