/* Oriented bounding boxes, and rigid motions. */
#ifndef COLLIDE_MATH_OBB_H
#define COLLIDE_MATH_OBB_H

#include "math/aabb.h"
#include "math/simd.h"

typedef struct Obb {
    Vec centre;
    Vec axis; /* unit */
    Vec half; /* half sizes along the axis and to its left */
} Obb;

/* A turn about the origin, then a shift. */
typedef struct Pose {
    Vec turn, shift;
} Pose;

static inline Obb obb_of_aabb(Aabb box) {
    return (Obb){aabb_centre(box), {1, 0}, vec_scale(aabb_size(box), 0.5)};
}

/* Half the box's width along a direction, in units of that direction's length. */
static inline double obb_reach(const Obb *obb, Vec direction) {
    return obb->half.x * fabs(vec_dot(obb->axis, direction)) +
           obb->half.y * fabs(vec_cross(obb->axis, direction));
}

static inline double obb_squared_distance(Obb obb, Vec point) {
    Lanes offset = (Lanes){point.x, point.y} - lanes_load(&obb.centre);
    Lanes gap = lanes_max(lanes_abs(lanes_unturn(offset, lanes_load(&obb.axis))) - lanes_load(&obb.half),
                          lanes_both(0));
    return lanes_sum(gap * gap)[0];
}

static inline Aabb obb_aabb(const Obb *obb) {
    Vec axis = {fabs(obb->axis.x), fabs(obb->axis.y)}, half = obb->half;
    Vec reach = {half.x * axis.x + half.y * axis.y, half.x * axis.y + half.y * axis.x};
    return (Aabb){vec_sub(obb->centre, reach), vec_add(obb->centre, reach)};
}

/* Of the ellipse that is inscribed in the box. */
static inline Aabb ellipse_aabb(const Obb *obb) {
    Vec along = vec_scale(obb->axis, obb->half.x), across = vec_scale(vec_left(obb->axis), obb->half.y);
    Vec reach = {vec_length(vec(along.x, across.x)), vec_length(vec(along.y, across.y))};
    return (Aabb){vec_sub(obb->centre, reach), vec_add(obb->centre, reach)};
}

static inline double obb_gap_along(const Obb *a, const Obb *b, Vec direction) {
    return fabs(vec_dot(vec_sub(b->centre, a->centre), direction)) - obb_reach(a, direction) -
           obb_reach(b, direction);
}

/* The separating axis test: the widest gap along a side of either box, while `b` goes from -half_move to
 * +half_move. It is never more than their distance. */
__attribute__((always_inline)) static inline double obb_gap(const Obb *a, const Obb *b, Vec half_move) {
    Lanes between = lanes_load(&b->centre) - lanes_load(&a->centre), move = {half_move.x, half_move.y};
    Lanes axis_a = lanes_load(&a->axis), axis_b = lanes_load(&b->axis);
    Lanes turn = lanes_abs(lanes_unturn(axis_b, axis_a));
    Lanes from_a = lanes_abs(lanes_unturn(between, axis_a)),
          from_b = lanes_abs(lanes_unturn(between, axis_b));
    if (half_move.x != 0 || half_move.y != 0) {
        from_a -= lanes_abs(lanes_unturn(move, axis_a));
        from_b -= lanes_abs(lanes_unturn(move, axis_b));
    }
    Lanes gaps_a = from_a - lanes_load(&a->half) - b->half.x * turn - b->half.y * lanes_swap(turn);
    Lanes gaps_b = from_b - lanes_load(&b->half) - a->half.x * turn - a->half.y * lanes_swap(turn);
    return lanes_larger(lanes_max(gaps_a, gaps_b))[0];
}

static inline Pose pose_still(void) {
    return (Pose){{1, 0}, {0, 0}};
}
static inline Pose pose_about(Vec pivot, Vec turn) {
    return (Pose){turn, vec_sub(pivot, vec_turn(pivot, turn))};
}
static inline bool pose_turns(Pose pose) {
    return !vec_equal(pose.turn, vec(1, 0));
}
static inline Vec pose_apply(Pose pose, Vec point) {
    return vec_add(vec_turn(point, pose.turn), pose.shift);
}
/* The pose that applies `inner`, and then `outer`. */
static inline Pose pose_compose(Pose outer, Pose inner) {
    return (Pose){vec_turn(inner.turn, outer.turn), pose_apply(outer, inner.shift)};
}
static inline Obb pose_obb(Pose pose, const Obb *obb) {
    return (Obb){pose_apply(pose, obb->centre), vec_turn(obb->axis, pose.turn), obb->half};
}
static inline Vec pose_undo(Pose pose, Vec point) {
    return vec_unturn(vec_sub(point, pose.shift), pose.turn);
}

#endif
