/* A pair in motion, with or without spin: where its shapes are at any time, and how fast that can change. */
#ifndef COLLIDE_QUERY_RELATIVE_MOTION_H
#define COLLIDE_QUERY_RELATIVE_MOTION_H

#include "query/pair_storage.h"

/* It must stay in place. */
typedef struct RelativeMotion {
    Shape shapes[2];     /* bounded: a ray or a line is cut beyond the other's reach */
    PairStorage initial; /* each in its own frame: as at t = 0, but a placed outline as it is stored */
    PairStorage current; /* the latest motion_at */
    Vec pivots[2];
    double rates[2]; /* radians over the whole time */
    double speed;    /* no point of one shape is faster, seen from the other */
} RelativeMotion;

/* Drops a spin that leaves the shape as it is, as for a circle about its own centre. */
Shape shape_without_idle_spin(const Shape *shape);

/* If both are endless, neither may spin. The band is widened where time itself is too coarse for it. */
void motion_start(RelativeMotion *motion, const Shape *a, const Shape *b, Budget *budget);

/* Needed after motion_at. */
void motion_end(RelativeMotion *motion);

static inline double motion_band(const RelativeMotion *motion) {
    return motion->initial.pair.band;
}

/* The pair at a time, valid until the next call. */
const PosedPair *motion_at(RelativeMotion *motion, double t);

/* What takes a side's own frame to the world at a time. */
Pose motion_frame(const RelativeMotion *motion, Side side, double t);

/* A side's pivot in its own frame. */
static inline Vec motion_own_pivot(const RelativeMotion *motion, Side side) {
    return pose_undo(shape_own_pose(&motion->shapes[side]), motion->pivots[side]);
}

/* seen_from[side] takes the other shape's own frame to this side's. */
typedef struct Moment {
    double t;
    Pose seen_from[2];
} Moment;

Moment motion_moment(const RelativeMotion *motion, double t);

/* A point of the other shape, seen from one side between two times, accelerates by at most
 * common + by_radius * its distance from `pivot`. */
typedef struct Acceleration {
    double common, by_radius;
    Vec pivot;
} Acceleration;

Acceleration motion_acceleration(const RelativeMotion *motion, Side side, double from, double to);

#endif
