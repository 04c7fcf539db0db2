/* The field `manifold`, which follows from a pair's normal, depth and point. */
#ifndef COLLIDE_PAIR_CONVEX_MANIFOLD_H
#define COLLIDE_PAIR_CONVEX_MANIFOLD_H

#include "pair/dispatch.h"

enum {
    MANIFOLD_NEEDS = COLLIDE_FIELD_NORMAL | COLLIDE_FIELD_DEPTH | COLLIDE_FIELD_POINT | COLLIDE_FIELD_T
};

/* Whether both are convex, and one is bounded. */
bool pair_has_manifold(const Shape *a, const Shape *b);

/* For such a pair, and a result that was asked for MANIFOLD_NEEDS. */
void add_manifold(const Shape *a, const Shape *b, collide_result *result);

#endif
