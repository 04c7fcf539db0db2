/* Builds the BVH in ring order where that makes a good tree, and otherwise top down by median splits. Its
 * boxes are oriented to fit, or long slanting edges would all overlap. */
#include "shape/bvh.h"

#include "math/hilbert_order.h"
#include "math/random.h"

#include <stdlib.h>

/* Fewer edges than this are not worth a sort, and chains longer than this on average are not scattered. */
#define FEW_EDGES 256

typedef struct BvhBuilder {
    BvhItem *entries;
    BvhNode *nodes;
    uint32_t node_count;
    uint32_t first_place; /* of the entries in the order of the leaves */
} BvhBuilder;

typedef struct NormalCone {
    double heading, spread;
} NormalCone;

/* A float holds the bulge as a share of the chord, at any scale. */
BvhItem bvh_item(Vec from, Vec to, const Arc *arc, uint32_t edge) {
    double bulge = arc ? bulge_per_chord(arc->tangents[0], arc->tangents[1]) : 0;
    return (BvhItem){from, to, 0, edge, (float)(bulge * (1 + FLOAT_ANGLE))};
}

size_t bvh_size(size_t edge_count) {
    return 2 * ((edge_count + BVH_LEAF_SIZE - 1) / BVH_LEAF_SIZE) - 1;
}

/* The principal axis: the direction in which the end points spread most. */
static Vec main_axis(const BvhItem *entries, size_t count) {
    Vec sum = {0, 0}, squares = {0, 0}; /* as complex numbers, whose square doubles the angle */
    for (size_t i = 0; i < count; i++) {
        Vec from = vec_sub(entries[i].from, entries[0].from), to = vec_sub(entries[i].to, entries[0].from);
        sum = vec_add(sum, vec_add(from, to));
        squares = vec_add(squares, vec_add(vec_turn(from, from), vec_turn(to, to)));
    }
    return vec_half_angle(vec_step(squares, vec_turn(sum, sum), -0.5 / (double)count));
}

/* Also picks the direction to halve along: the one in which the edges spread most for their own extent. */
static Obb fit_obb(const BvhItem *entries, size_t count, Vec *split) {
    Vec axis = main_axis(entries, count), base = entries[0].from, extent = {0, 0};
    Aabb box = aabb_empty(), middles = aabb_empty();
    for (size_t i = 0; i < count; i++) {
        Aabb edge = aabb_of(vec_unturn(vec_sub(entries[i].from, base), axis),
                            vec_unturn(vec_sub(entries[i].to, base), axis));
        if (entries[i].bulge > 0)
            edge = aabb_grow(edge, entries[i].bulge * vec_distance(entries[i].from, entries[i].to));
        box = aabb_union(box, edge);
        middles = aabb_with(middles, aabb_centre(edge));
        extent = vec_add(extent, aabb_size(edge));
    }
    Vec spread = aabb_size(middles), size = aabb_size(box);
    bool edges_are_long = extent.x > 0.25 * size.x * (double)count;
    *split = edges_are_long && spread.y * size.x > spread.x * size.y ? vec_left(axis) : axis;
    return bvh_box(base, axis, box);
}

/* Moves the `rank` entries with the smallest keys to the front. The pivots are scattered, so that no order of
 * vertices is slow. */
static void select_smallest(BvhItem *entries, size_t count, size_t rank) {
    ptrdiff_t low = 0, high = (ptrdiff_t)count - 1;
    uint64_t scatter = count;
    while (low < high) {
        double pivot = entries[low + (ptrdiff_t)(random_next(&scatter) / 2 % (uint32_t)(high - low + 1))].key;
        ptrdiff_t left = low, right = high;
        while (left <= right) {
            while (entries[left].key < pivot)
                left++;
            while (entries[right].key > pivot)
                right--;
            if (left > right)
                break;
            BvhItem swapped = entries[left];
            entries[left++] = entries[right];
            entries[right--] = swapped;
        }
        if (right < (ptrdiff_t)rank)
            low = left;
        if (left > (ptrdiff_t)rank)
            high = right;
    }
}

static inline NormalCone cone_union(NormalCone a, NormalCone b) {
    if (max2(a.spread, b.spread) >= PI)
        return (NormalCone){0, PI};
    double apart = b.heading - a.heading;
    apart -= 2 * PI * nearest_whole(apart * (0.5 / PI));
    double low = min2(-a.spread, apart - b.spread), high = max2(a.spread, apart + b.spread);
    return (NormalCone){a.heading + 0.5 * (low + high), min2(0.5 * (high - low), PI)};
}

/* The latest direction whose angle was taken. In ring order, the next edge needs it again. */
typedef struct LastAngle {
    Vec direction;
    double angle;
} LastAngle;

static inline NormalCone cone_of_direction(LastAngle *last, Vec direction) {
    if (!vec_equal(direction, last->direction))
        *last = (LastAngle){direction, vec_rough_angle(direction)};
    return (NormalCone){last->angle, 0};
}

/* A free end, or a corner that turns right back, faces every way. */
static NormalCone cone_of_edge(const Outline *outline, uint32_t edge, LastAngle *last) {
    uint32_t before = outline_neighbour(outline, edge, 0);
    if (before == NO_EDGE || outline_neighbour(outline, edge, 1) == NO_EDGE)
        return (NormalCone){0, PI};
    const Arc *arc = outline_arc(outline, edge), *arc_before = outline_arc(outline, before);
    Vec in = arc_before ? arc_before->tangents[1] : outline->directions[before];
    if (outline_has_tip(outline, before, edge, in, outline->directions[edge]))
        return (NormalCone){0, PI};
    NormalCone cone = cone_of_direction(last, in);
    cone = cone_union(cone, cone_of_direction(last, outline->directions[edge]));
    return arc ? cone_union(cone, cone_of_direction(last, arc->tangents[1])) : cone;
}

static void arrange_node(BvhBuilder *builder, BvhNode *node, size_t first, size_t count) {
    BvhItem *entries = builder->entries + first;
    Vec split;
    *node =
        (BvhNode){.obb = fit_obb(entries, count, &split), .first = builder->first_place + (uint32_t)first};
    if (count <= BVH_LEAF_SIZE) {
        node->count = (uint16_t)count;
        return;
    }
    for (size_t i = 0; i < count; i++)
        entries[i].key = vec_dot(vec_add(entries[i].from, entries[i].to), split);
    size_t half = bvh_first_half(count);
    select_smallest(entries, count, half);
    node->first = builder->node_count;
    builder->node_count += 2;
    arrange_node(builder, &builder->nodes[node->first], first, half);
    arrange_node(builder, &builder->nodes[node->first + 1], first + half, count - half);
}

/* Nodes over the edges in `order`, which are those of an outline, or else positions among some items. */
typedef struct EdgeTree {
    const Outline *outline;
    const BvhItem *items;
    BvhNode *nodes;
    uint32_t *order;
    uint32_t node_count;
} EdgeTree;

/* An arc is monotone. */
static inline Aabb box_of_edge(const EdgeTree *tree, uint32_t edge) {
    return tree->outline ? aabb_of(tree->outline->points[edge], tree->outline->points[edge + 1])
                         : aabb_of(tree->items[edge].from, tree->items[edge].to);
}

static BvhItem item_of_edge(const EdgeTree *tree, uint32_t edge) {
    const Outline *outline = tree->outline;
    if (outline)
        return bvh_item(outline->points[edge], outline->points[edge + 1], outline_arc(outline, edge), edge);
    BvhItem item = tree->items[edge];
    item.edge = edge;
    return item;
}

/* Arranges a node anew by median splits. The nodes below it start at `next_node`. False if memory ran out. */
static bool split_at_medians(const EdgeTree *tree, BvhNode *node, uint32_t next_node, size_t first,
                             size_t count) {
    uint32_t *edges = tree->order + first;
    BvhItem *items = allocate_array(count, sizeof *items);
    if (!items)
        return false;
    for (size_t i = 0; i < count; i++)
        items[i] = item_of_edge(tree, edges[i]);
    arrange_node(&(BvhBuilder){items, tree->nodes, next_node, (uint32_t)first}, node, 0, count);
    for (size_t i = 0; i < count; i++)
        edges[i] = items[i].edge;
    free(items);
    return true;
}

/* Of the edges under a node. */
typedef struct Extent {
    Aabb box;
    double squares; /* of their lengths */
} Extent;

/* The edges are in Hilbert order, so halving them needs no selection. Until the node is described, its
 * `spread` says whether they are so long for their spacing that upright boxes pile up. */
static Extent halve_sorted(EdgeTree *tree, BvhNode *node, size_t first, size_t count) {
    Extent extent = {aabb_empty(), 0};
    bool is_leaf = count <= BVH_LEAF_SIZE;
    *node = (BvhNode){.first = is_leaf ? (uint32_t)first : tree->node_count,
                      .count = is_leaf ? (uint16_t)count : 0};
    for (size_t i = first; i < first + node->count; i++) {
        Aabb box = box_of_edge(tree, tree->order[i]);
        extent =
            (Extent){aabb_union(extent.box, box), extent.squares + vec_dot(aabb_size(box), aabb_size(box))};
    }
    if (!is_leaf) {
        size_t half = bvh_first_half(count);
        tree->node_count += 2;
        Extent lower = halve_sorted(tree, &tree->nodes[node->first], first, half);
        Extent upper = halve_sorted(tree, &tree->nodes[node->first + 1], first + half, count - half);
        extent = (Extent){aabb_union(lower.box, upper.box), lower.squares + upper.squares};
    }
    node->obb = bvh_box(vec(0, 0), vec(1, 0), extent.box);
    Vec size = aabb_size(extent.box);
    node->spread = extent.squares > BVH_LEAF_SIZE * vec_dot(size, size) ? 1 : 0;
    return extent;
}

/* False if memory ran out. */
static bool mend_piles(const EdgeTree *tree, BvhNode *node, size_t first, size_t count) {
    if (node->count > 0)
        return true;
    if (node->spread > 0)
        return split_at_medians(tree, node, node->first, first, count);
    size_t half = bvh_first_half(count);
    return mend_piles(tree, &tree->nodes[node->first], first, half) &&
           mend_piles(tree, &tree->nodes[node->first + 1], first + half, count - half);
}

static bool sort_by_hilbert(const EdgeTree *tree, size_t count) {
    Ranked *ranks = allocate_array(2 * count, sizeof *ranks);
    Aabb *boxes = ranks ? allocate_array(count, sizeof *boxes) : NULL, centres = aabb_empty();
    if (!boxes) {
        free(ranks);
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        boxes[i] = box_of_edge(tree, tree->order[i]);
        centres = aabb_with(centres, aabb_centre(boxes[i]));
        ranks[i] = (Ranked){0, 2 * i};
    }
    order_by_hilbert(ranks, count, &(HilbertInput){boxes, NULL, centres, ranks + count});
    for (size_t i = 0; i < count; i++)
        ranks[i].key = tree->order[ranks[i].tag / 2];
    for (size_t i = 0; i < count; i++)
        tree->order[i] = ranks[i].key;
    free(ranks);
    free(boxes);
    return true;
}

/* Sets what a node knows of the chains: its normal cone, and whether one starts in it. */
static NormalCone describe_node(const Outline *outline, BvhNode *nodes, BvhNode *node) {
    NormalCone cone = {0, 0};
    LastAngle last = {{1, 0}, 0};
    if (node->count == 0) {
        BvhNode *children = &nodes[node->first];
        cone = describe_node(outline, nodes, &children[0]);
        cone = cone_union(cone, describe_node(outline, nodes, &children[1]));
        node->has_chain_start = children[0].has_chain_start || children[1].has_chain_start;
    }
    for (uint32_t i = 0; i < node->count; i++) {
        uint32_t edge = outline->order[node->first + i];
        if (cone.spread < PI) {
            NormalCone own = cone_of_edge(outline, edge, &last);
            cone = i ? cone_union(cone, own) : own;
        }
        node->has_chain_start |= edge == outline_chain(outline, edge)->first;
    }
    node->heading = (float)cone.heading;
    node->spread = (float)(cone.spread + FLOAT_ANGLE);
    return cone;
}

static bool arrange_by_place(EdgeTree *tree, size_t count, bool is_scattered) {
    if (count < FEW_EDGES || !is_scattered)
        return split_at_medians(tree, tree->nodes, 1, 0, count);
    if (!sort_by_hilbert(tree, count))
        return false;
    halve_sorted(tree, tree->nodes, 0, count);
    return mend_piles(tree, tree->nodes, 0, count);
}

bool bvh_arrange_scattered(const BvhItem *items, size_t count, BvhNode *nodes, uint32_t *order) {
    for (uint32_t i = 0; i < count; i++)
        order[i] = i;
    return arrange_by_place(&(EdgeTree){NULL, items, nodes, order, 1}, count, true);
}

bool bvh_build(Outline *outline, BvhNode *nodes, uint32_t *order) {
    size_t count = 0;
    for (const Chain *chain = outline->chains; chain < outline->chains + outline->chain_count; chain++)
        for (uint32_t edge = chain->first; edge <= chain->last; edge++)
            order[count++] = edge;
    outline->is_in_ring_order = bvh_arrange_in_ring_order(outline, nodes);
    if (!outline->is_in_ring_order && !arrange_by_place(&(EdgeTree){outline, NULL, nodes, order, 1}, count,
                                                        count < (size_t)FEW_EDGES * outline->chain_count))
        return false;
    describe_node(outline, nodes, nodes);
    return true;
}
