/* The shortest move of B that ends on a contact track: the distance, or the depth. */
#ifndef COLLIDE_CONTACT_PENETRATION_H
#define COLLIDE_CONTACT_PENETRATION_H

#include "contact/posed_pair.h"

typedef struct Move {
    Vec offset;
    Vec direction; /* unit */
    double length; /* INFINITY if there is no such move */
} Move;

/* The shortest move that makes the outlines touch: the distance. */
Move separation(const PosedPair *pair);

/* The shortest move, up to `limit`, that ends an overlap: the minimum translation vector. */
Move penetration(const PosedPair *pair, double limit);

/* How much the search does to rule moves out without the classifier. */
typedef enum Pruning {
    PRUNING_NONE,
    PRUNING_WHERE_IT_PAYS, /* as `penetration` does */
    PRUNING_EVERYWHERE,
} Pruning;

/* The same move, with any pruning. The tests hold the three to each other. */
Move penetration_with(const PosedPair *pair, double limit, Pruning pruning);

#endif
