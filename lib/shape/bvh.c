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
    double *keys;         /* working space: two for each entry */
    uint32_t *places;     /* and one */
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
    Lanes base = lanes_load(&entries[0].from), sum = {0, 0}, squares = {0, 0}, products = {0, 0};
    for (size_t i = 0; i < count; i++) {
        Lanes from = lanes_load(&entries[i].from) - base, to = lanes_load(&entries[i].to) - base;
        sum += from + to;
        squares += from * from + to * to;
        products += from * lanes_swap(from) + to * lanes_swap(to);
    }
    Vec doubled = {squares[0] - squares[1], 2 * products[0]}; /* a complex square doubles the angle */
    return vec_half_angle(vec_step(doubled, vec_of(lanes_turn(sum, sum)), -0.5 / (double)count));
}

/* Also picks the direction to halve along: the one in which the edges spread most for their own extent. */
static Obb fit_obb(const BvhItem *entries, size_t count, Vec *split) {
    Vec axis = main_axis(entries, count);
    Lanes base = lanes_load(&entries[0].from), turn = lanes_of(axis), extent = {0, 0};
    Lanes low = lanes_both(INFINITY), high = -low, low_sum = low, high_sum = high;
    for (size_t i = 0; i < count; i++) {
        Lanes from = lanes_unturn(lanes_load(&entries[i].from) - base, turn),
              to = lanes_unturn(lanes_load(&entries[i].to) - base, turn);
        Lanes min = lanes_min(from, to), max = lanes_max(from, to);
        if (entries[i].bulge > 0) {
            double bulge = entries[i].bulge * vec_distance(entries[i].from, entries[i].to);
            min -= bulge;
            max += bulge;
        }
        low = lanes_min(low, min);
        high = lanes_max(high, max);
        low_sum = lanes_min(low_sum, min + max);
        high_sum = lanes_max(high_sum, min + max);
        extent += max - min;
    }
    Vec spread = vec_of(high_sum - low_sum), size = vec_of(high - low);
    bool edges_are_long = extent[0] > 0.25 * size.x * (double)count;
    *split = edges_are_long && spread.y * size.x > spread.x * size.y ? vec_left(axis) : axis;
    return bvh_box(entries[0].from, axis, (Aabb){vec_of(low), vec_of(high)});
}

/* The key that has `rank` before it, by quickselect without a branch on a key. It overwrites both arrays. The
 * pivots are scattered, so that no order of vertices is slow. */
static double select_key(double *keys, double *spare, size_t count, size_t rank) {
    for (uint64_t scatter = count;;) {
        double pivot = keys[(uint64_t)random_next(&scatter) * count >> 32];
        size_t below = 0, above = count;
        for (size_t i = 0; i < count; i++) {
            double key = keys[i];
            spare[below] = spare[above - 1] = key;
            below += key < pivot;
            above -= key > pivot;
        }
        if (rank >= below && rank < above)
            return pivot;
        size_t skipped = rank < below ? 0 : above;
        double *used = keys;
        count = rank < below ? below : count - above;
        rank -= skipped;
        keys = spare + skipped;
        spare = used;
    }
}

/* Moves the `rank` entries with the smallest keys to the front. Only those on the wrong side move. */
static void select_smallest(const BvhBuilder *builder, BvhItem *entries, size_t count, size_t rank) {
    double median = select_key(builder->keys, builder->keys + count, count, rank);
    uint32_t *misplaced = builder->places;
    size_t front = 0, back = rank;
    for (uint32_t i = 0; i < rank; i++) {
        misplaced[front] = i;
        front += entries[i].key > median;
    }
    for (uint32_t i = (uint32_t)rank; i < count; i++) {
        misplaced[back] = i;
        back += entries[i].key < median;
    }
    /* Keys that equal the median make up the difference. */
    for (uint32_t i = 0; front < back - rank; i++)
        if (entries[i].key == median)
            misplaced[front++] = i;
    for (uint32_t i = (uint32_t)rank; back - rank < front; i++)
        if (entries[i].key == median)
            misplaced[back++] = i;
    for (size_t i = 0; i < front; i++) {
        BvhItem swapped = entries[misplaced[i]];
        entries[misplaced[i]] = entries[misplaced[rank + i]];
        entries[misplaced[rank + i]] = swapped;
    }
}

static inline double shortest_turn(double from, double to) {
    return to - from - 2 * PI * nearest_whole((to - from) * (0.5 / PI));
}

static inline NormalCone cone_union(NormalCone a, NormalCone b) {
    if (max2(a.spread, b.spread) >= PI)
        return (NormalCone){0, PI};
    double apart = shortest_turn(a.heading, b.heading);
    double low = min2(-a.spread, apart - b.spread), high = max2(a.spread, apart + b.spread);
    return (NormalCone){a.heading + 0.5 * (low + high), min2(0.5 * (high - low), PI)};
}

/* The directions of a leaf's edges in turn, each edge's after that of the edge before it. */
typedef struct Headings {
    Vec ways[3 * BVH_LEAF_SIZE];
    unsigned count, jumps; /* bit i is set if way i does not follow on from the one before */
} Headings;

/* False if its first corner turns right back, and so faces every way. */
static inline bool list_headings(Headings *list, const Outline *outline, uint32_t edge, uint32_t listed) {
    const Chain *chain = outline_chain(outline, edge);
    uint32_t before = edge == chain->first ? chain->last : edge - 1;
    const Arc *arc = outline_arc(outline, edge), *arc_before = outline_arc(outline, before);
    Vec in = arc_before ? arc_before->tangents[1] : outline->directions[before];
    if (before != listed) {
        list->jumps |= 1U << list->count;
        list->ways[list->count++] = in;
    }
    list->ways[list->count] = outline->directions[edge];
    list->count += !vec_equal(in, outline->directions[edge]);
    if (arc)
        list->ways[list->count++] = arc->tangents[1];
    return !outline_has_tip(outline, before, edge, in, outline->directions[edge]);
}

/* None of the edges has a free end. */
static NormalCone cone_of_leaf(const Outline *outline, const uint32_t *edges, uint32_t count) {
    Headings list;
    list.count = list.jumps = 0;
    uint32_t listed = 0;
    do {
        if (!list_headings(&list, outline, edges[listed], listed ? edges[listed - 1] : NO_EDGE))
            return (NormalCone){0, PI};
    } while (++listed < count);
    double last = vec_rough_angle(list.ways[0]), angle = last, low = last, high = last;
    for (unsigned i = 1; i < list.count; i++) {
        double next = vec_rough_angle(list.ways[i]);
        if (list.jumps >> i & 1)
            angle = last = 0.5 * (low + high);
        angle += shortest_turn(last, next);
        last = next;
        low = min2(low, angle);
        high = max2(high, angle);
    }
    return (NormalCone){0.5 * (low + high), min2(0.5 * (high - low), PI)};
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
        builder->keys[i] = entries[i].key = vec_dot(vec_add(entries[i].from, entries[i].to), split);
    size_t half = bvh_first_half(count);
    select_smallest(builder, entries, count, half);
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

/* An arc is monotone, so its ends give its box. */
static inline Lanes end_of_edge(const EdgeTree *tree, uint32_t edge, uint32_t end) {
    if (tree->outline)
        return lanes_load(&tree->outline->points[edge + end]);
    return lanes_load(end ? &tree->items[edge].to : &tree->items[edge].from);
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
    BvhItem *items = allocate_array(count, sizeof *items + 2 * sizeof(double) + sizeof(uint32_t));
    if (!items)
        return false;
    double *keys = (double *)(items + count);
    for (size_t i = 0; i < count; i++)
        items[i] = item_of_edge(tree, edges[i]);
    arrange_node(
        &(BvhBuilder){items, tree->nodes, next_node, (uint32_t)first, keys, (uint32_t *)(keys + 2 * count)},
        node, 0, count);
    for (size_t i = 0; i < count; i++)
        edges[i] = items[i].edge;
    free(items);
    return true;
}

/* Of the edges under a node. */
typedef struct Extent {
    Lanes low, high;
    Lanes squares; /* of their widths and heights */
} Extent;

static inline Extent extent_union(Extent a, Extent b) {
    return (Extent){lanes_min(a.low, b.low), lanes_max(a.high, b.high), a.squares + b.squares};
}

static inline Extent extent_of_edge(const EdgeTree *tree, uint32_t edge) {
    Lanes from = end_of_edge(tree, edge, 0), to = end_of_edge(tree, edge, 1);
    return (Extent){lanes_min(from, to), lanes_max(from, to), (to - from) * (to - from)};
}

/* The edges are in Hilbert order, so halving them needs no selection. Until the node is described, its
 * `spread` says whether they are so long for their spacing that upright boxes pile up. */
static Extent halve_sorted(EdgeTree *tree, BvhNode *node, size_t first, size_t count) {
    Extent extent;
    if (count <= BVH_LEAF_SIZE) {
        *node = (BvhNode){.first = (uint32_t)first, .count = (uint16_t)count};
        extent = extent_of_edge(tree, tree->order[first]);
        for (size_t i = first + 1; i < first + count; i++)
            extent = extent_union(extent, extent_of_edge(tree, tree->order[i]));
    } else {
        size_t half = bvh_first_half(count);
        *node = (BvhNode){.first = tree->node_count};
        tree->node_count += 2;
        extent = halve_sorted(tree, &tree->nodes[node->first], first, half);
        extent = extent_union(extent,
                              halve_sorted(tree, &tree->nodes[node->first + 1], first + half, count - half));
    }
    Lanes size = extent.high - extent.low;
    Lanes rounding = FORMULA_ROUNDING * lanes_larger(lanes_max(-extent.low, extent.high));
    lanes_store(&node->obb.centre, 0.5 * (extent.low + extent.high));
    lanes_store(&node->obb.half, 0.5 * size + rounding);
    node->obb.axis = vec(1, 0);
    node->spread = lanes_sum(extent.squares - BVH_LEAF_SIZE * size * size)[0] > 0 ? 1 : 0;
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

/* Edges in a row that are sorted as one. */
typedef struct Bundle {
    uint32_t first, count;
} Bundle;

/* A chain that fits in a leaf stays together. */
static inline Bundle bundle_from(const EdgeTree *tree, uint32_t edge, Aabb *box) {
    const Chain *chain = tree->outline ? outline_chain(tree->outline, edge) : NULL;
    Bundle bundle = {edge, chain && chain->last - chain->first < BVH_LEAF_SIZE ? chain->last + 1 - edge : 1};
    Extent extent = extent_of_edge(tree, edge);
    for (uint32_t i = 1; i < bundle.count; i++)
        extent = extent_union(extent, extent_of_edge(tree, edge + i));
    lanes_store(&box->min, extent.low);
    lanes_store(&box->max, extent.high);
    return bundle;
}

/* `order` rises at first. */
static bool sort_by_hilbert(const EdgeTree *tree, size_t edge_count) {
    Ranked *ranks = allocate_array(2 * edge_count, sizeof *ranks);
    Bundle *bundles = allocate_array(edge_count, sizeof *bundles);
    Aabb *boxes = allocate_array(edge_count, sizeof *boxes), centres = aabb_empty();
    bool has_room = ranks && bundles && boxes;
    uint32_t *order = tree->order, count = 0;
    for (size_t i = 0; has_room && i < edge_count; i += bundles[count++].count) {
        bundles[count] = bundle_from(tree, order[i], &boxes[count]);
        centres = aabb_with(centres, aabb_centre(boxes[count]));
        ranks[count] = (Ranked){0, 2 * count};
    }
    if (has_room)
        order_by_hilbert(ranks, count, &(HilbertInput){boxes, centres, ranks + count});
    for (size_t i = 0; i < count; i++) {
        Bundle bundle = bundles[ranks[i].tag / 2];
        for (uint32_t k = 0; k < bundle.count; k++)
            *order++ = bundle.first + k;
    }
    free(ranks);
    free(bundles);
    free(boxes);
    return has_room;
}

/* Sets what a node knows of the chains: its normal cone, and whether one starts in it. */
static NormalCone describe_node(const Outline *outline, BvhNode *nodes, BvhNode *node) {
    NormalCone cone;
    if (node->count == 0) {
        BvhNode *children = &nodes[node->first];
        cone = describe_node(outline, nodes, &children[0]);
        cone = cone_union(cone, describe_node(outline, nodes, &children[1]));
        node->has_chain_start = children[0].has_chain_start || children[1].has_chain_start;
    } else {
        const uint32_t *edges = &outline->order[node->first];
        bool has_start = false, faces_every_way = false;
        for (uint32_t i = 0; i < node->count; i++) {
            const Chain *chain = outline_chain(outline, edges[i]);
            has_start |= edges[i] == chain->first;
            /* A free end does, and so does a ring that fits in a leaf. */
            faces_every_way |= chain->last - chain->first < BVH_LEAF_SIZE ||
                               (!chain->closed && (edges[i] == chain->first || edges[i] == chain->last));
        }
        node->has_chain_start = has_start;
        cone = faces_every_way ? (NormalCone){0, PI} : cone_of_leaf(outline, edges, node->count);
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
