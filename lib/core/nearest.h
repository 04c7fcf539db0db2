/* The shortest move of B that ends on a contact track: the distance, or the depth. */
#ifndef COLLIDE_CORE_NEAREST_H
#define COLLIDE_CORE_NEAREST_H

#include "core/couple.h"

typedef struct Move {
    Vec offset;
    Vec direction; /* unit */
    double length; /* INFINITY if there is no such move */
} Move;

/* The shortest move that makes the outlines touch. */
Move nearest_contact(const Couple *couple);

/* The shortest move, up to `limit`, that ends an overlap. */
Move nearest_exit(const Couple *couple, double limit);

#endif
