#include "contact/posed_pair.h"
#include "math/memory.h"
#include "shape/bvh.h"

bool posed_pair_split(const PosedPair *pair, NodePair nodes, NodePair halves[2]) {
    const BvhNode *a = posed_pair_node(pair, nodes, SIDE_A), *b = posed_pair_node(pair, nodes, SIDE_B);
    if (a->count > 0 && b->count > 0)
        return false;
    Side side = bvh_opens_first(a, b) ? SIDE_A : SIDE_B;
    halves[0] = halves[1] = nodes;
    halves[0].of[side] = posed_pair_node(pair, nodes, side)->first;
    halves[1].of[side] = halves[0].of[side] + 1;
    return true;
}

/* Normal cone culling. Solids rest on each other where their edges run opposite ways; a thin edge has two
 * sides. */
bool posed_pair_may_face(const PosedPair *pair, NodePair nodes) {
    const BvhNode *a = posed_pair_node(pair, nodes, SIDE_A), *b = posed_pair_node(pair, nodes, SIDE_B);
    double spread = (double)a->spread + b->spread;
    if (spread >= PI)
        return true;
    double period = outline_is_all_solid(posed_pair_outline(pair, SIDE_A)) &&
                            outline_is_all_solid(posed_pair_outline(pair, SIDE_B))
                        ? 2 * PI
                        : PI;
    double apart = (double)a->heading - b->heading + PI;
    if (pose_turns(pair->posed[SIDE_A].pose) || pose_turns(pair->posed[SIDE_B].pose))
        apart += vec_rough_angle(vec_unturn(pair->posed[SIDE_A].pose.turn, pair->posed[SIDE_B].pose.turn));
    return fabs(apart - period * nearest_whole(apart / period)) <= spread;
}

/* Asks for the memory that opening the node would read, while the node is still being tested. */
__attribute__((always_inline)) static inline void fetch_below(const PosedPair *pair, NodePair nodes,
                                                              Side side) {
    const Outline *outline = posed_pair_outline(pair, side);
    const BvhNode *node = posed_pair_node(pair, nodes, side);
    if (node->count > 0) {
        PREFETCH(&outline->order[node->first]);
        if (outline->is_in_ring_order)
            PREFETCH(&outline->points[node->first + 2]);
    } else {
        PREFETCH(&outline->nodes[node->first]);
        PREFETCH(&outline->nodes[node->first + 1]);
    }
}

/* At most the distance of two nodes; on a move, INFINITY if they are apart and cannot rest on each other. */
static inline double gap_of_nodes(const EdgeWalk *walk, NodePair nodes) {
    fetch_below(walk->pair, nodes, SIDE_A);
    fetch_below(walk->pair, nodes, SIDE_B);
    Obb a = posed_pair_obb(walk->pair, nodes, SIDE_A);
    Obb b = posed_pair_obb(walk->pair, nodes, SIDE_B);
    if (!walk->moving)
        return obb_gap(&a, &b, vec(0, 0));
    b.centre = vec_add(b.centre, walk->half_move);
    double gap = max2(obb_gap(&a, &b, walk->half_move), obb_gap_along(&a, &b, walk->across));
    return gap > CLEAR_BANDS * walk->margin || posed_pair_may_face(walk->pair, nodes) ? gap : INFINITY;
}

/* The deeper pair is taken first: it is the likelier to hold a crossing, which may end the walk. */
static void push_near(EdgeWalk *walk, const NodePair *nodes, int count) {
    double gaps[2] = {gap_of_nodes(walk, nodes[0]), count > 1 ? gap_of_nodes(walk, nodes[1]) : INFINITY};
    int deeper = gaps[1] < gaps[0];
    /* The edges, not the rounding of their boxes, decide at the limit. */
    double margin = WIDE_BANDS * walk->margin;
    INVARIANT(walk->depth + 2 <= WALK_DEPTH);
    walk->stack[walk->depth] = nodes[count > 1 && !deeper];
    walk->depth += gaps[!deeper] <= margin;
    walk->stack[walk->depth] = nodes[deeper];
    walk->depth += gaps[deeper] <= margin;
}

static void start(EdgeWalk *walk, const PosedPair *pair, Vec move, double margin, bool moving) {
    walk->pair = pair;
    walk->half_move = vec_scale(move, 0.5);
    walk->across = vec_equal(move, vec(0, 0)) ? move : vec_left(vec_unit(move));
    walk->margin = margin;
    walk->moving = moving;
    walk->depth = walk->found = 0;
    push_near(walk, &(NodePair){{0, 0}}, 1);
}

void edge_walk_still(EdgeWalk *walk, const PosedPair *pair) {
    start(walk, pair, vec(0, 0), pair->band, false);
}

void edge_walk_moving(EdgeWalk *walk, const PosedPair *pair, Vec move, double margin) {
    start(walk, pair, move, margin, true);
}

static void pair_leaves(EdgeWalk *walk, NodePair nodes) {
    const PosedOutline *a = &walk->pair->posed[SIDE_A], *b = &walk->pair->posed[SIDE_B];
    const BvhNode *leaf_a = posed_pair_node(walk->pair, nodes, SIDE_A),
                  *leaf_b = posed_pair_node(walk->pair, nodes, SIDE_B);
    const uint32_t *edges_a = posed_pair_leaf(walk->pair, nodes, SIDE_A),
                   *edges_b = posed_pair_leaf(walk->pair, nodes, SIDE_B);
    INVARIANT(walk->found == 0 && leaf_a->count <= MAX_TRACED_EDGES && leaf_b->count <= MAX_TRACED_EDGES);
    Aabb swept[MAX_TRACED_EDGES];
    for (uint32_t j = 0; j < leaf_b->count; j++)
        swept[j] = aabb_swept(posed_edge_aabb(b, edges_b[j]), vec_scale(walk->half_move, 2));
    for (uint32_t i = 0; i < leaf_a->count; i++) {
        Aabb box = posed_edge_aabb(a, edges_a[i]);
        for (uint32_t j = 0; j < leaf_b->count; j++) {
            walk->edge_pairs[walk->found] = (EdgePair){{edges_a[i], edges_b[j]}};
            walk->found += aabb_near(box, swept[j], walk->margin);
        }
    }
}

bool edge_walk_next(EdgeWalk *walk, EdgePair *edges) {
    while (walk->found == 0 && walk->depth > 0 && budget_spend(walk->pair->budget, 2)) {
        NodePair nodes = walk->stack[--walk->depth], halves[2];
        if (posed_pair_split(walk->pair, nodes, halves))
            push_near(walk, halves, 2);
        else
            pair_leaves(walk, nodes);
    }
    if (walk->found == 0 || !budget_spend(walk->pair->budget, 2))
        return false;
    *edges = walk->edge_pairs[--walk->found];
    return true;
}
