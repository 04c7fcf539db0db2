#include "core/couple.h"

bool couple_split(const Couple *couple, Cell nodes, Cell halves[2]) {
    const Node *a = couple_node(couple, nodes, SIDE_A), *b = couple_node(couple, nodes, SIDE_B);
    if (a->count > 0 && b->count > 0)
        return false;
    bool a_is_larger = a->frame.half.x + a->frame.half.y >= b->frame.half.x + b->frame.half.y;
    Side side = b->count > 0 || (a->count == 0 && a_is_larger) ? SIDE_A : SIDE_B;
    halves[0] = halves[1] = nodes;
    halves[0].of[side] = couple_node(couple, nodes, side)->first;
    halves[1].of[side] = halves[0].of[side] + 1;
    return true;
}

/* Solids rest on each other where their edges run opposite ways; a thin edge has two sides. */
bool couple_may_face(const Couple *couple, Cell nodes) {
    const Node *a = couple_node(couple, nodes, SIDE_A), *b = couple_node(couple, nodes, SIDE_B);
    double spread = (double)a->spread + b->spread;
    for (Side side = SIDE_A; side <= SIDE_B; side++)
        if (spread >= PI || pose_turns(couple->bodies[side].pose) || couple_outline(couple, side)->pinched)
            return true;
    double period =
        couple_outline(couple, SIDE_A)->solid && couple_outline(couple, SIDE_B)->solid ? 2 * PI : PI;
    double apart = (double)a->heading - b->heading + PI;
    return fabs(apart - period * rint(apart / period)) <= spread;
}

/* Asks for the memory that opening the node would read, while the node is still being tested. */
__attribute__((always_inline)) static inline void fetch_below(const Couple *couple, Cell nodes, Side side) {
    const Outline *outline = couple_outline(couple, side);
    const Node *node = couple_node(couple, nodes, side);
    if (node->count > 0) {
        __builtin_prefetch(&outline->order[node->first]);
    } else {
        __builtin_prefetch(&outline->nodes[node->first]);
        __builtin_prefetch(&outline->nodes[node->first + 1]);
    }
}

/* Too wide for nodes that cannot matter. */
static inline double gap_of_nodes(const CellWalk *walk, Cell nodes) {
    fetch_below(walk->couple, nodes, SIDE_A);
    fetch_below(walk->couple, nodes, SIDE_B);
    Frame a = body_frame(&walk->couple->bodies[SIDE_A], nodes.of[SIDE_A]);
    Frame b = body_frame(&walk->couple->bodies[SIDE_B], nodes.of[SIDE_B]);
    if (!walk->moving)
        return frame_gap(&a, &b, vec(0, 0));
    b.centre = vec_add(b.centre, walk->swing);
    double gap = max2(frame_gap(&a, &b, walk->swing), frame_gap_along(&a, &b, walk->across));
    return gap > 2 * walk->margin || couple_may_face(walk->couple, nodes) ? gap : INFINITY;
}

/* The deeper pair is taken first: it is the likelier to hold a crossing, which may end the walk. */
static void push_near(CellWalk *walk, const Cell *nodes, int count) {
    double gaps[2] = {gap_of_nodes(walk, nodes[0]), count > 1 ? gap_of_nodes(walk, nodes[1]) : INFINITY};
    int deeper = gaps[1] < gaps[0];
    double margin = 1.5 * walk->margin; /* the edges, not the rounding of their boxes, decide at the limit */
    walk->stack[walk->depth] = nodes[count > 1 && !deeper];
    walk->depth += gaps[!deeper] <= margin;
    walk->stack[walk->depth] = nodes[deeper];
    walk->depth += gaps[deeper] <= margin;
}

static void start(CellWalk *walk, const Couple *couple, Vec move, double margin, bool moving) {
    walk->couple = couple;
    walk->swing = vec_scale(move, 0.5);
    walk->across = vec_equal(move, vec(0, 0)) ? move : vec_left(vec_unit(move));
    walk->margin = margin;
    walk->moving = moving;
    walk->depth = walk->found = 0;
    push_near(walk, &(Cell){{0, 0}}, 1);
}

void cell_walk_still(CellWalk *walk, const Couple *couple) {
    start(walk, couple, vec(0, 0), couple->band, false);
}

void cell_walk_moving(CellWalk *walk, const Couple *couple, Vec move, double margin) {
    start(walk, couple, move, margin, true);
}

static void pair_leaves(CellWalk *walk, Cell nodes) {
    const Body *a = &walk->couple->bodies[SIDE_A], *b = &walk->couple->bodies[SIDE_B];
    const Node *leaf_a = couple_node(walk->couple, nodes, SIDE_A),
               *leaf_b = couple_node(walk->couple, nodes, SIDE_B);
    const uint32_t *edges_a = a->outline->order + leaf_a->first, *edges_b = b->outline->order + leaf_b->first;
    Box swept[MAX_TRACED_EDGES];
    for (uint32_t j = 0; j < leaf_b->count; j++) {
        Box box = body_edge_box(b, edges_b[j]);
        swept[j] = box_union(box, box_shift(box, vec_scale(walk->swing, 2)));
    }
    for (uint32_t i = 0; i < leaf_a->count; i++) {
        Box box = body_edge_box(a, edges_a[i]);
        for (uint32_t j = 0; j < leaf_b->count; j++) {
            walk->cells[walk->found] = (Cell){{edges_a[i], edges_b[j]}};
            walk->found += box_near(box, swept[j], walk->margin);
        }
    }
}

bool cell_walk_next(CellWalk *walk, Cell *cell) {
    while (walk->found == 0 && walk->depth > 0 && work_spend(walk->couple->work, 2)) {
        Cell nodes = walk->stack[--walk->depth], halves[2];
        if (couple_split(walk->couple, nodes, halves))
            push_near(walk, halves, 2);
        else
            pair_leaves(walk, nodes);
    }
    if (walk->found == 0 || !work_spend(walk->couple->work, 2))
        return false;
    *cell = walk->cells[--walk->found];
    return true;
}
