/* Two posed outlines, and the descent of both BVHs to the pairs of edges that come near each other. */
#ifndef COLLIDE_CONTACT_POSED_PAIR_H
#define COLLIDE_CONTACT_POSED_PAIR_H

#include "math/budget.h"
#include "shape/posed_outline.h"

typedef struct PosedPair {
    PosedOutline posed[2];
    double band; /* a gap or a depth up to this is a touch */
    Budget *budget;
} PosedPair;

/* An edge of each outline. */
typedef struct EdgePair {
    uint32_t of[2];
} EdgePair;

/* A node of each BVH. */
typedef struct NodePair {
    uint32_t of[2];
} NodePair;

static inline PosedPair posed_pair_shifted(const PosedPair *pair, Vec move) {
    PosedPair shifted = *pair;
    shifted.posed[SIDE_B].pose.shift = vec_add(pair->posed[SIDE_B].pose.shift, move);
    return shifted;
}

static inline PosedPair posed_pair_with_band(const PosedPair *pair, double band) {
    return (PosedPair){{pair->posed[SIDE_A], pair->posed[SIDE_B]}, band, pair->budget};
}

static inline const Outline *posed_pair_outline(const PosedPair *pair, Side side) {
    return pair->posed[side].outline;
}

static inline ChainKind posed_pair_kind(const PosedPair *pair, EdgePair edges, Side side) {
    return outline_kind(posed_pair_outline(pair, side), edges.of[side]);
}

/* A spike has no faces for a shape without an inside: the two may touch, but never cross. Nor does a seal
 * make an overlap of what lies through it. */
static inline bool edges_pass_freely(const PosedPair *pair, EdgePair edges) {
    ChainKind a = posed_pair_kind(pair, edges, SIDE_A), b = posed_pair_kind(pair, edges, SIDE_B);
    return a != CHAIN_SOLID && b != CHAIN_SOLID && (a != CHAIN_THIN || b != CHAIN_THIN);
}

static inline const BvhNode *posed_pair_node(const PosedPair *pair, NodePair nodes, Side side) {
    return &posed_pair_outline(pair, side)->nodes[nodes.of[side]];
}

static inline Obb posed_pair_obb(const PosedPair *pair, NodePair nodes, Side side) {
    return posed_obb(&pair->posed[side], nodes.of[side]);
}

/* The edges of a leaf. */
static inline const uint32_t *posed_pair_leaf(const PosedPair *pair, NodePair nodes, Side side) {
    return posed_pair_outline(pair, side)->order + posed_pair_node(pair, nodes, side)->first;
}

static inline Track posed_pair_edge(const PosedPair *pair, EdgePair edges, Side side) {
    return posed_edge(&pair->posed[side], edges.of[side]);
}

/* Halves the larger of two nodes. False if both are leaves. */
bool posed_pair_split(const PosedPair *pair, NodePair nodes, NodePair halves[2]);

/* Whether two nodes hold features that could rest on each other, judged by their directions alone. */
bool posed_pair_may_face(const PosedPair *pair, NodePair nodes);

/* Two trees of a million edges are not half this deep together. */
#define WALK_DEPTH 96

typedef struct EdgeWalk {
    const PosedPair *pair;
    Vec half_move, across; /* half of B's move, and the unit direction square to it */
    double margin;
    bool moving;
    int depth, found;
    NodePair stack[WALK_DEPTH];
    EdgePair edge_pairs[MAX_TRACED_EDGES * MAX_TRACED_EDGES];
} EdgeWalk;

/* Starts on the edge pairs that may come within the band. */
void edge_walk_still(EdgeWalk *walk, const PosedPair *pair);

/* Starts on the edge pairs whose contact tracks may come within `margin` of a straight move. */
void edge_walk_moving(EdgeWalk *walk, const PosedPair *pair, Vec move, double margin);

/* False at the end, or once the budget has failed. */
bool edge_walk_next(EdgeWalk *walk, EdgePair *edges);

#endif
