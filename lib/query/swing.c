/* Seen from a shape that turns at rate a, a point of one that turns at rate b is at
 *     turn(-a t) (c + m t) + turn((b - a) t) r
 * from the first pivot, where c joins the pivots, m is the relative move, and r joins the second pivot to the
 * point. The bounds here are those of its derivatives. */
#include "query/swing.h"

bool shape_spins(const Shape *shape) {
    double wobble = INFINITY;
    if (shape->form == FORM_POINT || shape->form == FORM_CIRCLE)
        wobble = vec_distance(shape->as.stick.from, shape->pivot);
    else if (shape->form == FORM_ELLIPSE)
        wobble = vec_distance(shape->as.frame.centre, shape->pivot) +
                 fabs(shape->as.frame.half.x - shape->as.frame.half.y);
    return shape->spin != 0 && wobble > COLLIDE_BAND / 8 * shape->scale;
}

static Vec relative_move(const Swing *swing) {
    return vec_sub(swing->shapes[SIDE_B].move, swing->shapes[SIDE_A].move);
}

static double pivots_apart(const Swing *swing, double from, double to) {
    Vec between = vec_sub(swing->pivots[SIDE_B], swing->pivots[SIDE_A]), move = relative_move(swing);
    return max2(vec_length(vec_step(between, move, from)), vec_length(vec_step(between, move, to)));
}

static void clip_endless(Swing *swing, Side side, double scale) {
    Shape *shape = &swing->shapes[side];
    const Endless *endless = &shape->as.endless;
    double level = vec_dot(vec_sub(swing->pivots[side], endless->origin), endless->direction);
    double reach =
        pivots_apart(swing, 0, 1) + box_reach_from(swing->shapes[!side].bounds, swing->pivots[!side]);
    reach = 1.125 * reach + scale / 64;
    *shape = shape_clipped(shape, level - reach, level + reach);
}

void swing_start(Swing *swing, const Shape *a, const Shape *b, Work *work) {
    Shape *shapes = swing->shapes;
    shapes[SIDE_A] = *a;
    shapes[SIDE_B] = *b;
    for (Side side = SIDE_A; side <= SIDE_B; side++) {
        shapes[side].spin = shape_spins(&shapes[side]) ? shapes[side].spin : 0;
        swing->rates[side] = shapes[side].spin * (PI / 180);
    }
    /* A shape that does not spin may have any pivot. With the other's, a point there is seen not to
     * accelerate. */
    for (Side side = SIDE_A; side <= SIDE_B; side++)
        swing->pivots[side] = shapes[shapes[side].spin != 0 ? side : !side].pivot;
    if (shape_is_endless(a) && shape_is_endless(b))
        endless_clip_both(shapes, vec_length(relative_move(swing)));
    for (Side side = SIDE_A; side <= SIDE_B; side++)
        if (shape_is_endless(&shapes[side]))
            clip_endless(swing, side, pair_scale(a, b));

    stage_set(&swing->rest, &shapes[SIDE_A], &shapes[SIDE_B], 0, work);
    double move = vec_length(relative_move(swing)),
           turning = fabs(swing->rates[SIDE_B] - swing->rates[SIDE_A]);
    double rounding = 4e-16 * move;
    swing->speed = swing_band(swing) / 64; /* never zero, so that it can divide */
    for (Side side = SIDE_A; side <= SIDE_B; side++) {
        double rate = fabs(swing->rates[side]),
               reach = box_reach_from(shapes[side].bounds, swing->pivots[side]);
        swing->speed = max2(swing->speed,
                            move + fabs(swing->rates[!side]) * pivots_apart(swing, 0, 1) + turning * reach);
        rounding += rate > 0 ? 4e-16 * rate * reach + 1e-14 * vec_max_abs(swing->pivots[side]) : 0;
    }
    swing->rest.couple.band = max2(swing->rest.couple.band, rounding);
    swing->posed.couple = swing->rest.couple;
}

const Couple *swing_at(Swing *swing, double t) {
    for (Side side = SIDE_A; side <= SIDE_B; side++) {
        const Shape *shape = &swing->shapes[side];
        Body *body = &swing->posed.couple.bodies[side];
        if (shape->spin != 0)
            *body = body_of_shape(shape, shape_pose_at(shape, t), &swing->posed.tracings[side]);
        else
            body->pose = shape_pose_at(shape, t);
    }
    work_spend(swing->posed.couple.work, 30);
    return &swing->posed.couple;
}

Moment swing_moment(const Swing *swing, double t) {
    Pose poses[2] = {shape_pose_at(&swing->shapes[SIDE_A], t), shape_pose_at(&swing->shapes[SIDE_B], t)};
    Moment moment = {.t = t};
    for (Side side = SIDE_A; side <= SIDE_B; side++)
        moment.seen_from[side] = (Pose){vec_unturn(poses[!side].turn, poses[side].turn),
                                        pose_undo(poses[side], poses[!side].shift)};
    return moment;
}

Acceleration swing_acceleration(const Swing *swing, Side side, double from, double to) {
    double own = fabs(swing->rates[side]), relative = swing->rates[!side] - swing->rates[side];
    double common =
        own == 0 ? 0 : own * (own * pivots_apart(swing, from, to) + 2 * vec_length(relative_move(swing)));
    return (Acceleration){common, relative * relative, swing->pivots[!side]};
}
