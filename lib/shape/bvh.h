/* A bounding volume hierarchy of oriented boxes over edges. A node's children come after it. */
#ifndef COLLIDE_SHAPE_BVH_H
#define COLLIDE_SHAPE_BVH_H

#include "shape/outline.h"

#define BVH_LEAF_SIZE 4

typedef struct BvhItem {
    Vec from, to;
    double key; /* working space */
    uint32_t edge;
    float bulge; /* an arc strays from its chord by at most this share of it */
} BvhItem;

/* `arc` is NULL for a span. */
BvhItem bvh_item(Vec from, Vec to, const Arc *arc, uint32_t edge);

/* How many nodes the BVH over so many edges has. */
size_t bvh_size(size_t edge_count);

/* How many of a node's edges go to its first child. Every leaf but the last is full. */
static inline size_t bvh_first_half(size_t edge_count) {
    return (edge_count + BVH_LEAF_SIZE - 1) / BVH_LEAF_SIZE / 2 * BVH_LEAF_SIZE;
}

/* A box from the extents of some points along its axes, measured from `base`. It allows for their rounding.
 */
static inline Obb bvh_box(Vec base, Vec axis, Aabb extents) {
    double rounding = FORMULA_ROUNDING * (vec_max_abs(base) + aabb_max_abs(extents));
    return (Obb){vec_add(base, vec_turn(aabb_centre(extents), axis)), axis,
                 vec_scale(aabb_size(aabb_grow(extents, rounding)), 0.5)};
}

/* Sets the nodes' boxes and links for an outline whose `order` rises, and keeps that order. False if the
 * outline winds or jumps about so much that the boxes would pile up. */
bool bvh_arrange_in_ring_order(const Outline *outline, BvhNode *nodes);

/* Sets the nodes' boxes and links, and lists the items' positions in the order of the leaves. It is quick for
 * many scattered edges, and gives them upright boxes. False if memory ran out. */
bool bvh_arrange_scattered(const BvhItem *items, size_t count, BvhNode *nodes, uint32_t *order);

/* Fills `nodes` and `order` for an outline whose edges and chains are set. False if memory ran out. */
bool bvh_build(Outline *outline, BvhNode *nodes, uint32_t *order);

/* Of two nodes that are not both leaves, a descent opens the larger. */
static inline bool bvh_opens_first(const BvhNode *a, const BvhNode *b) {
    return b->count > 0 || (a->count == 0 && a->obb.half.x + a->obb.half.y >= b->obb.half.x + b->obb.half.y);
}

#endif
