/* Seen from a shape that turns at rate a, a point of one that turns at rate b is at
 *     turn(-a t) (c + m t) + turn((b - a) t) r
 * from the first pivot, where c joins the pivots, m is the relative move, and r joins the second pivot to the
 * point. The bounds here are those of its derivatives. */
#include "query/relative_motion.h"

Shape shape_without_idle_spin(const Shape *shape) {
    double wobble = INFINITY;
    if (shape->form == FORM_POINT || shape->form == FORM_CIRCLE)
        wobble = vec_distance(shape->as.capsule.from, shape->pivot);
    else if (shape->form == FORM_ELLIPSE)
        wobble = vec_distance(shape->as.obb.centre, shape->pivot) +
                 fabs(shape->as.obb.half.x - shape->as.obb.half.y);
    Shape effective = *shape;
    effective.spin = wobble > IDLE_SPIN_SHARE * COLLIDE_BAND * shape->scale ? shape->spin : 0;
    return effective;
}

static Vec relative_move(const RelativeMotion *motion) {
    return vec_sub(motion->shapes[SIDE_B].move, motion->shapes[SIDE_A].move);
}

static double pivots_apart(const RelativeMotion *motion, double from, double to) {
    Vec between = vec_sub(motion->pivots[SIDE_B], motion->pivots[SIDE_A]), move = relative_move(motion);
    return max2(vec_length(vec_step(between, move, from)), vec_length(vec_step(between, move, to)));
}

static void clip_endless(RelativeMotion *motion, Side side, double scale) {
    Shape *shape = &motion->shapes[side];
    double reach =
        pivots_apart(motion, 0, 1) + aabb_reach_from(motion->shapes[!side].bounds, motion->pivots[!side]);
    reach = 1.125 * reach + scale / 64;
    *shape = shape_clipped(shape, motion->pivots[side], reach);
}

void motion_start(RelativeMotion *motion, const Shape *a, const Shape *b, Budget *budget) {
    Shape *shapes = motion->shapes;
    shapes[SIDE_A] = shape_without_idle_spin(a);
    shapes[SIDE_B] = shape_without_idle_spin(b);
    for (Side side = SIDE_A; side <= SIDE_B; side++)
        motion->rates[side] = shapes[side].spin * (PI / 180);
    /* A shape that does not spin may have any pivot. With the other's, a point there is seen not to
     * accelerate. */
    for (Side side = SIDE_A; side <= SIDE_B; side++)
        motion->pivots[side] = shapes[motion_is_linear(&shapes[side]) ? !side : side].pivot;
    if (shape_is_endless(a) && shape_is_endless(b))
        endless_clip_both(shapes, vec_length(relative_move(motion)));
    for (Side side = SIDE_A; side <= SIDE_B; side++)
        if (shape_is_endless(&shapes[side]))
            clip_endless(motion, side, pair_scale(a, b));

    motion->initial.pair = (PosedPair){.band = pair_band(a, b), .budget = budget};
    for (Side side = SIDE_A; side <= SIDE_B; side++)
        motion->initial.pair.posed[side] =
            posed_identity(posed_shape(&shapes[side], pose_still(), &motion->initial.tracings[side]).outline);
    double move = vec_length(relative_move(motion)),
           turning = fabs(motion->rates[SIDE_B] - motion->rates[SIDE_A]);
    double rounding = STEP_ROUNDING * move;
    motion->speed = NOISE_SHARE * motion_band(motion); /* never zero, so that it can divide */
    for (Side side = SIDE_A; side <= SIDE_B; side++) {
        double rate = fabs(motion->rates[side]),
               reach = aabb_reach_from(shapes[side].bounds, motion->pivots[side]);
        motion->speed = max2(motion->speed, move + fabs(motion->rates[!side]) * pivots_apart(motion, 0, 1) +
                                                turning * reach);
        rounding +=
            rate > 0 ? STEP_ROUNDING * rate * reach + PIVOT_ROUNDING * vec_max_abs(motion->pivots[side]) : 0;
    }
    motion->initial.pair.band = max2(motion->initial.pair.band, rounding);
    motion->current.pair = motion->initial.pair;
    motion->current.turned[SIDE_A] = motion->current.turned[SIDE_B] = NULL;
}

void motion_end(RelativeMotion *motion) {
    pair_storage_free(&motion->current);
}

const PosedPair *motion_at(RelativeMotion *motion, double t) {
    for (Side side = SIDE_A; side <= SIDE_B; side++) {
        const Shape *shape = &motion->shapes[side];
        PosedOutline *posed = &motion->current.pair.posed[side];
        Outline **turned = &motion->current.turned[side];
        if (motion_is_linear(shape) && *turned)
            posed->pose.shift = motion_frame(motion, side, t).shift;
        else if (!motion_is_linear(shape) || shape_has_poly(shape))
            *posed = posed_shape_turned(shape, shape_pose_at(shape, t), &motion->current.tracings[side],
                                        turned, motion->current.pair.budget);
        else
            posed->pose = shape_pose_at(shape, t);
    }
    budget_spend(motion->current.pair.budget, 30);
    return &motion->current.pair;
}

Pose motion_frame(const RelativeMotion *motion, Side side, double t) {
    const Shape *shape = &motion->shapes[side];
    Pose pose = shape_pose_at(shape, t);
    return shape->is_placed ? pose_compose(pose, shape_own_pose(shape)) : pose;
}

Moment motion_moment(const RelativeMotion *motion, double t) {
    Pose poses[2] = {motion_frame(motion, SIDE_A, t), motion_frame(motion, SIDE_B, t)};
    Moment moment = {.t = t};
    for (Side side = SIDE_A; side <= SIDE_B; side++)
        moment.seen_from[side] = (Pose){vec_unturn(poses[!side].turn, poses[side].turn),
                                        pose_undo(poses[side], poses[!side].shift)};
    return moment;
}

Acceleration motion_acceleration(const RelativeMotion *motion, Side side, double from, double to) {
    double own = fabs(motion->rates[side]), relative = motion->rates[!side] - motion->rates[side];
    double common =
        own == 0 ? 0 : own * (own * pivots_apart(motion, from, to) + 2 * vec_length(relative_move(motion)));
    return (Acceleration){common, relative * relative, motion_own_pivot(motion, !side)};
}
