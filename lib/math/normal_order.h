/* The one ordering of normals. Wherever several are equally good, the one furthest toward +x wins, then
 * toward +y, so the answer does not depend on the order in which they were found. */
#ifndef COLLIDE_MATH_NORMAL_ORDER_H
#define COLLIDE_MATH_NORMAL_ORDER_H

#include "math/vec.h"

static inline bool normal_wins_tie(Vec normal, Vec rival) {
    /* Turning a unit vector by a small angle changes x by that angle times y. */
    if (fabs(normal.x - rival.x) > SAME_NORMAL_ANGLE * max2(fabs(normal.y), fabs(rival.y)) + FORMULA_ROUNDING)
        return normal.x > rival.x;
    return normal.y > rival.y + SAME_NORMAL_ANGLE;
}

static inline bool normals_are_same(Vec a, Vec b) {
    return !normal_wins_tie(a, b) && !normal_wins_tie(b, a);
}

/* `advantage` is by how much the normal is better on its merits, such as a smaller depth. Up to `tie` that
 * counts for nothing. */
static inline bool normal_wins(Vec normal, Vec rival, double advantage, double tie) {
    return fabs(advantage) > tie ? advantage > 0 : normal_wins_tie(normal, rival);
}

#endif
