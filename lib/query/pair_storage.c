#include "query/pair_storage.h"

/* A direction from two points is uncertain by their rounding over their distance. */
static double direction_doubt(const Shape *shape) {
    const Endless *endless = &shape->as.endless;
    double reach = vec_max_abs(endless->origin) + endless->lever;
    return 2 * FORMULA_ROUNDING +
           (endless->lever > 0 ? min2(NOISE_SHARE * COLLIDE_BAND * reach / endless->lever, MAX_DOUBT_ANGLE)
                               : 0);
}

bool endless_are_parallel(const Shape *a, const Shape *b) {
    return fabs(vec_cross(a->as.endless.direction, b->as.endless.direction)) <=
           direction_doubt(a) + direction_doubt(b);
}

double endless_window(const Shape *a, const Shape *b, double move_length) {
    return 4 * (vec_distance(a->as.endless.origin, b->as.endless.origin) + move_length) + pair_scale(a, b);
}

void endless_clip_both(Shape shapes[2], double move_length) {
    Endless *a = &shapes[SIDE_A].as.endless, *b = &shapes[SIDE_B].as.endless;
    double window = endless_window(&shapes[SIDE_A], &shapes[SIDE_B], move_length);
    if (endless_are_parallel(&shapes[SIDE_A], &shapes[SIDE_B])) {
        double sign = vec_dot(a->direction, b->direction) < 0 ? -1 : 1;
        if (direction_doubt(&shapes[SIDE_A]) <= direction_doubt(&shapes[SIDE_B]))
            b->direction = vec_scale(a->direction, sign);
        else
            a->direction = vec_scale(b->direction, sign);
    }
    Vec centre = a->origin;
    for (Side side = SIDE_A; side <= SIDE_B; side++)
        shapes[side] = shape_clipped(&shapes[side], centre, window);
}

/* No way out of an overlap is longer than the other shape is wide. */
static Shape clip_around(const Shape *shape, const Shape *other, double move_length) {
    double reach =
        2 * vec_length(aabb_size(other->bounds)) + 1.5 * move_length + pair_scale(shape, other) / 64;
    return shape_clipped(shape, aabb_centre(other->bounds), reach);
}

void pair_storage_set(PairStorage *storage, const Shape *a, const Shape *b, double move_length,
                      Budget *budget) {
    storage->pair.band = pair_band(a, b);
    storage->pair.budget = budget;
    Shape clipped[2];
    if (shape_is_endless(a) && shape_is_endless(b)) {
        clipped[SIDE_A] = *a;
        clipped[SIDE_B] = *b;
        endless_clip_both(clipped, move_length);
        a = &clipped[SIDE_A];
        b = &clipped[SIDE_B];
    } else if (shape_is_endless(a)) {
        clipped[SIDE_A] = clip_around(a, b, move_length);
        a = &clipped[SIDE_A];
    } else if (shape_is_endless(b)) {
        clipped[SIDE_B] = clip_around(b, a, move_length);
        b = &clipped[SIDE_B];
    }
    for (Side side = SIDE_A; side <= SIDE_B; side++) {
        storage->turned[side] = NULL;
        storage->pair.posed[side] = posed_shape_turned(
            side == SIDE_A ? a : b, pose_still(), &storage->tracings[side], &storage->turned[side], budget);
    }
}
