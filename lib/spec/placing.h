/* How a description's `angle` places its points, and when placed points make no more than a segment. */
#ifndef COLLIDE_SPEC_PLACING_H
#define COLLIDE_SPEC_PLACING_H

#include "math/aabb.h"

typedef struct Placing {
    Vec pivot, turn;
    bool turns;
} Placing;

__attribute__((always_inline)) static inline Placing placing_of(const collide_spec *spec, Vec default_pivot) {
    Vec turn = spec->angle != 0 ? turn_of_degrees(spec->angle) : vec(1, 0);
    return (Placing){spec->has_pivot ? spec->pivot : default_pivot, turn, !vec_equal(turn, vec(1, 0))};
}

static inline Vec place(const Placing *placing, Vec point) {
    return placing->turns ? vec_add(placing->pivot, vec_turn(vec_sub(point, placing->pivot), placing->turn))
                          : point;
}

/* From the left to the right, upward if `rising`. */
static inline void aabb_diagonal(Aabb box, bool rising, Vec ends[2]) {
    ends[0] = vec(box.min.x, rising ? box.min.y : box.max.y);
    ends[1] = vec(box.max.x, rising ? box.max.y : box.min.y);
}

/* Whether all the points lie on a diagonal of their box, but for rounding, and on which. */
static inline bool points_are_straight(const Vec *points, size_t count, bool *rising) {
    Aabb box = aabb_around(points, count);
    double rounding = FORMULA_ROUNDING * aabb_scale(box);
    for (int way = 0; way < 2; way++) {
        Vec ends[2];
        aabb_diagonal(box, way == 0, ends);
        Vec direction = vec_unit(vec_sub(ends[1], ends[0]));
        size_t on = 0;
        while (on < count && fabs(vec_cross(direction, vec_sub(points[on], ends[0]))) <= rounding)
            on++;
        *rising = way == 0;
        if (on == count)
            return true;
    }
    return false;
}

#endif
