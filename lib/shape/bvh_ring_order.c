/* Edges in a row lie near each other, so halving a chain again and again gives a good tree without any
 * sorting. A spiral is the exception: each of its turns has a box around all the inner ones. */
#include "math/simd.h"
#include "shape/bvh.h"

/* The chains come in no useful order, so only a few may share a tree. */
#define MAX_CHAINS 16

/* The most that the boxes under a node may cover its own box over. A zigzag covers it once for each level. */
#define MAX_COVER 48

typedef struct RingBuilder {
    const Outline *outline;
    BvhNode *nodes;
    uint32_t node_count;
    bool piles_up;
} RingBuilder;

/* What a node's parent needs to know of it. */
typedef struct Summary {
    Vec mean;     /* of its edges' ends */
    Vec moment;   /* their squared offsets from that, as complex numbers: twice the principal axis's angle */
    double bulge; /* no arc strays further from its chord */
    double cover; /* the area of all boxes from it down */
} Summary;

static Summary summarise_edges(const Outline *outline, const uint32_t *edges, uint32_t count) {
    Vec base = outline->points[edges[0]], sum = {0, 0}, squares = {0, 0};
    double bulge = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Vec *ends = &outline->points[edges[i]];
        Vec from = vec_sub(ends[0], base), to = vec_sub(ends[1], base);
        sum = vec_add(sum, vec_add(from, to));
        squares = vec_add(squares, vec_add(vec_turn(from, from), vec_turn(to, to)));
        const Arc *arc = outline_arc(outline, edges[i]);
        if (arc)
            bulge = max2(bulge, bvh_item(from, to, arc, 0).bulge * vec_distance(from, to));
    }
    Vec mean = vec_scale(sum, 0.5 / count);
    return (Summary){vec_add(base, mean), vec_sub(squares, vec_turn(sum, mean)), bulge, 0};
}

/* By the parallel axis theorem. `share` is the second one's of all the edges. */
static Summary summarise_halves(const Summary *first, const Summary *second, uint32_t first_count,
                                double share) {
    Vec between = vec_sub(second->mean, first->mean);
    return (Summary){
        vec_step(first->mean, between, share),
        vec_step(vec_add(first->moment, second->moment), vec_turn(between, between), 2 * share * first_count),
        max2(first->bulge, second->bulge), first->cover + second->cover};
}

static inline Obb box_around(const Vec *points, uint32_t count, const Summary *summary) {
    Vec axis = vec_half_angle(summary->moment);
    Lanes base = lanes_load(points), turn = {axis.x, axis.y}, low = {0, 0}, high = low;
    for (uint32_t i = 1; i < count; i++) {
        Lanes local = lanes_unturn(lanes_load(&points[i]) - base, turn);
        low = lanes_min(low, local);
        high = lanes_max(high, local);
    }
    return bvh_box(points[0], axis, aabb_grow((Aabb){{low[0], low[1]}, {high[0], high[1]}}, summary->bulge));
}

static Summary arrange_node(RingBuilder *builder, BvhNode *node, uint32_t first, uint32_t count) {
    const Outline *outline = builder->outline;
    const uint32_t *edges = outline->order + first;
    Summary summary;
    if (count <= BVH_LEAF_SIZE) {
        *node = (BvhNode){.first = first, .count = (uint16_t)count};
        summary = summarise_edges(outline, edges, count);
    } else {
        *node = (BvhNode){.first = builder->node_count};
        builder->node_count += 2;
        uint32_t half = (uint32_t)bvh_first_half(count);
        Summary lower = arrange_node(builder, &builder->nodes[node->first], first, half);
        Summary upper = arrange_node(builder, &builder->nodes[node->first + 1], first + half, count - half);
        summary = summarise_halves(&lower, &upper, half, (double)(count - half) / count);
    }
    node->obb = box_around(&outline->points[edges[0]], edges[count - 1] + 2 - edges[0], &summary);
    double area = node->obb.half.x * node->obb.half.y;
    summary.cover += area;
    builder->piles_up |= summary.cover > MAX_COVER * area;
    return summary;
}

bool bvh_arrange_in_ring_order(const Outline *outline, BvhNode *nodes) {
    if (outline->chain_count > MAX_CHAINS)
        return false;
    RingBuilder builder = {outline, nodes, 1, false};
    arrange_node(&builder, nodes, 0, outline_edge_count(outline));
    return !builder.piles_up;
}
