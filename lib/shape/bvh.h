/* A bounding volume hierarchy of oriented boxes over edges. A node's children come after it. */
#ifndef COLLIDE_SHAPE_BVH_H
#define COLLIDE_SHAPE_BVH_H

#include "shape/outline.h"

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

/* Sets the nodes' boxes and links, and puts the items in the order of the leaves. */
void bvh_arrange(BvhItem *items, size_t count, BvhNode *nodes);

/* Fills `nodes` and `order` for an outline whose edges and chains are set. False if memory ran out. */
bool bvh_build(const Outline *outline, BvhNode *nodes, uint32_t *order);

/* Of two nodes that are not both leaves, a descent opens the larger. */
static inline bool bvh_opens_first(const BvhNode *a, const BvhNode *b) {
    return b->count > 0 || (a->count == 0 && a->obb.half.x + a->obb.half.y >= b->obb.half.x + b->obb.half.y);
}

#endif
