#include "query/character.h"

#include "spec/reserved.h"

#include <float.h>

#define DEFAULT_SLOPE_COSINE 0.70710678118654752

/* A place gains a few roundings of itself and of its last move, which may be some sizes long. Far from the
 * origin that would be a visible gap, and no float is that coarse in a game. */
#define FLOAT_ROUNDINGS 8
#define SIZES_IN_A_MOVE 4
#define MOST_SLACK_SHARE (1.0 / 256)

static bool is_length(double value) {
    return value >= 0 && value <= COLLIDE_MAX_NUMBER;
}

bool character_is_valid(const collide_character *settings, const Shape *mover) {
    return is_length(fabs(settings->up.x)) && is_length(fabs(settings->up.y)) &&
           !vec_equal(settings->up, vec(0, 0)) && is_length(settings->step) && is_length(settings->snap) &&
           (!settings->has_slope || (settings->slope >= 0 && settings->slope < 90)) &&
           reserved_is_clear(settings->reserved) && !shape_is_endless(mover) && motion_is_linear(mover);
}

Character character_of(const collide_character *settings, const Shape *mover) {
    Vec up = vec_unit(settings->up), extent = aabb_size(mover->bounds);
    Vec slope = settings->has_slope ? turn_of_degrees(settings->slope)
                                    : vec(DEFAULT_SLOPE_COSINE, DEFAULT_SLOPE_COSINE);
    double size = vec_max_abs(extent);
    double slack = FLOAT_ROUNDINGS * FLT_EPSILON * (aabb_max_abs(mover->bounds) + SIZES_IN_A_MOVE * size);
    /* A ramp of exactly the slope stays a floor when its corners are rounded. */
    double least_rise = slope.x - FLOAT_ANGLE * (slope.y + FLOAT_ANGLE);
    return (Character){.floors = {up, max2(least_rise, FLOAT_ANGLE)},
                       .side = vec_right(up),
                       .slope_sine = slope.y,
                       .step = settings->step,
                       .snap = settings->snap,
                       .slack = min2(slack, MOST_SLACK_SHARE * (size > 0 ? size : 1)),
                       .centre = aabb_centre(mover->bounds),
                       .width = fabs(extent.x * up.y) + fabs(extent.y * up.x)};
}

double character_reach(const collide_character *settings, const Shape *mover) {
    Character character = character_of(settings, mover);
    return vec_length(mover->move) / character.floors.least_rise + character.snap + character.width +
           (MOST_RISER_RUN + 2) * character.step + 4 * character.slack;
}

Vec character_place_on(const Character *character, const Vec ends[2]) {
    Vec along = vec_sub(ends[1], ends[0]);
    double run = side_of(character, along), ahead = side_of(character, vec_sub(character->centre, ends[0]));
    return vec_step(ends[0], along, run == 0 ? 0 : clamp(ahead / run, 0, 1));
}
