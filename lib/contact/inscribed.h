/* Discs that lie in a shape, from a quadtree of its signed distance that grows where it is looked at. */
#ifndef COLLIDE_CONTACT_INSCRIBED_H
#define COLLIDE_CONTACT_INSCRIBED_H

#include "math/list.h"
#include "shape/posed_outline.h"

typedef struct DistanceCell {
    Vec centre;
    double half;    /* of the square's side */
    double depth;   /* the signed distance at the centre: positive inside */
    Circle disc;    /* inscribed_disc at the centre, or a larger disc around that */
    uint32_t first; /* of its four children; 0 until they are needed */
} DistanceCell;

/* It must stay in place. */
typedef struct DistanceTree {
    const PosedOutline *posed;
    double band;
    Budget *budget;
    LIST(DistanceCell, 5) cells; /* the root is first */
} DistanceTree;

void distance_tree_open(DistanceTree *tree, const PosedOutline *posed, double band, Budget *budget);
void distance_tree_close(DistanceTree *tree);

/* The first of a cell's four children, or 0 if memory ran out. The cells may move. */
uint32_t distance_tree_divide(DistanceTree *tree, uint32_t cell);

/* The largest disc about a point that lies in the solid. For a point outside, the shape's nearest point. */
Circle inscribed_disc(const DistanceTree *tree, Vec point);

/* Seals aside. */
uint32_t nearest_edge(const DistanceTree *tree, Vec point);

#endif
