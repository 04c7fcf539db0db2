/* A cascaded union, as in JTS. Pieces that all overlap each other cross n^2 times, though their union has
 * only about n edges. So neighbours are merged first, in a graph of their own, and only what bounds them goes
 * on. That would be wasted on pieces that bury nothing, such as tiles: they go straight into the graph. */
#include "overlay/cascade.h"

#include "math/hilbert_order.h"
#include "overlay/feed.h"

enum {
    BRANCHES = 3,
    FEW_PIECES = 4,     /* are not divided */
    MOST_UNSORTED = 16, /* do not repay a sort */
};

/* Pieces are merged on their own if their boxes cover the box around them more often than this. */
#define PILE_DEPTH 2

/* Pieces in a row along the Hilbert curve. */
typedef struct Group {
    const Cascade *cascade;
    const Aabb *boxes; /* by piece */
    const Ranked *order;
    size_t count;
} Group;

static void feed_group(Graph *graph, const Group *group);

static double area_of(Aabb box) {
    return aabb_size(box).x * aabb_size(box).y;
}

static bool piles_up(const Group *group) {
    Aabb around = aabb_empty();
    double cover = 0;
    for (size_t i = 0; i < group->count; i++) {
        Aabb box = group->boxes[group->order[i].tag / 2];
        around = aabb_union(around, box);
        cover += area_of(box);
    }
    return cover > PILE_DEPTH * area_of(around);
}

/* Nothing is snapped yet, or each level would move the edges again. */
static void merge_group(Graph *graph, const Group *group) {
    Graph own;
    graph_open(&own, graph->band, graph->tolerance, graph->budget);
    feed_group(&own, group);
    Feed feed = {
        .operand = group->cascade->operand, .source = graph_noded_source(graph), .slivers_are_thin = true};
    feed_result(graph, &own, RULE_UNION, &feed);
    graph->is_crowded |= own.is_crowded;
    graph_close(&own);
}

static void feed_piece(Graph *graph, const Cascade *cascade, size_t piece) {
    if (!budget_spend(graph->budget, 1))
        return;
    cascade->feed(graph, cascade->input, piece);
    graph_compact(graph);
}

static void feed_group(Graph *graph, const Group *group) {
    if (group->count <= FEW_PIECES) {
        for (size_t i = 0; i < group->count; i++)
            feed_piece(graph, group->cascade, group->order[i].tag / 2);
        return;
    }
    Group branch = {group->cascade, group->boxes, group->order, 0};
    for (size_t i = 0; i < BRANCHES && budget_ok(graph->budget); i++, branch.order += branch.count) {
        branch.count = (group->count + i) / BRANCHES;
        (piles_up(&branch) ? merge_group : feed_group)(graph, &branch);
    }
}

void feed_cascade(Graph *graph, const Cascade *cascade) {
    size_t count = cascade->count;
    if (count <= MOST_UNSORTED) {
        for (size_t i = 0; i < count; i++)
            feed_piece(graph, cascade, i);
        return;
    }
    Aabb *boxes = graph_allocate(graph, count, sizeof *boxes), centres = aabb_empty();
    Ranked *order = graph_allocate(graph, 2 * count, sizeof *order);
    if (boxes && order) {
        for (uint32_t i = 0; i < count; i++) {
            boxes[i] = cascade->bounds(cascade->input, i);
            centres = aabb_with(centres, aabb_centre(boxes[i]));
            order[i] = (Ranked){0, 2 * i};
        }
        order_by_hilbert(order, count, &(HilbertInput){boxes, centres, order + count});
        graph_expect_vertices(graph, count);
        feed_group(graph, &(Group){cascade, boxes, order, count});
    }
    free(boxes);
    free(order);
}
