/* Two placed outlines, and the walk over their pairs of edges that come near each other. */
#ifndef COLLIDE_CORE_COUPLE_H
#define COLLIDE_CORE_COUPLE_H

#include "math/work.h"
#include "shape/body.h"

typedef struct Couple {
    Body bodies[2];
    double band; /* a gap or a depth up to this is a touch */
    Work *work;
} Couple;

/* An edge of each body, or a node of each tree. */
typedef struct Cell {
    uint32_t of[2];
} Cell;

static inline Couple couple_shifted(const Couple *couple, Vec move) {
    Couple shifted = *couple;
    shifted.bodies[SIDE_B].pose.shift = vec_add(couple->bodies[SIDE_B].pose.shift, move);
    return shifted;
}

static inline Couple couple_with_band(const Couple *couple, double band) {
    return (Couple){{couple->bodies[SIDE_A], couple->bodies[SIDE_B]}, band, couple->work};
}

static inline const Outline *couple_outline(const Couple *couple, Side side) {
    return couple->bodies[side].outline;
}

static inline const Node *couple_node(const Couple *couple, Cell nodes, Side side) {
    return &couple_outline(couple, side)->nodes[nodes.of[side]];
}

/* Halves the larger of two nodes. False if both are leaves. */
bool couple_split(const Couple *couple, Cell nodes, Cell halves[2]);

/* Whether two nodes hold features that could rest on each other, judged by their directions alone. */
bool couple_may_face(const Couple *couple, Cell nodes);

/* Two trees of a million edges are not half this deep together. */
#define WALK_DEPTH 96

typedef struct CellWalk {
    const Couple *couple;
    Vec swing, across; /* half of B's move, and the unit direction square to it */
    double margin;
    bool moving;
    int depth, found;
    Cell stack[WALK_DEPTH];
    Cell cells[MAX_TRACED_EDGES * MAX_TRACED_EDGES];
} CellWalk;

/* Starts on the cells whose edges may come within the band. */
void cell_walk_still(CellWalk *walk, const Couple *couple);

/* Starts on the cells whose contact tracks may come within `margin` of a straight move. */
void cell_walk_moving(CellWalk *walk, const Couple *couple, Vec move, double margin);

/* False at the end, or once the work has failed. */
bool cell_walk_next(CellWalk *walk, Cell *cell);

#endif
