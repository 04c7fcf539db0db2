/* A pair in motion, with or without spin: where its shapes are at any time, and how fast that can change. */
#ifndef COLLIDE_QUERY_SWING_H
#define COLLIDE_QUERY_SWING_H

#include "query/stage.h"

/* It must stay in place. */
typedef struct Swing {
    Shape shapes[2]; /* bounded: a ray or a line is cut beyond the other's reach */
    Stage rest;      /* both as at t = 0, which is each one's own frame */
    Stage posed;     /* the latest swing_at */
    Vec pivots[2];
    double rates[2]; /* radians over the whole time */
    double speed;    /* no point of one shape is faster, seen from the other */
} Swing;

/* Whether a spin moves the shape at all. It does not move a circle about its own centre. */
bool shape_spins(const Shape *shape);

/* If both are endless, neither may spin. The band is widened where time itself is too coarse for it. */
void swing_start(Swing *swing, const Shape *a, const Shape *b, Work *work);

static inline double swing_band(const Swing *swing) {
    return swing->rest.couple.band;
}

/* The couple at a time, valid until the next call. */
const Couple *swing_at(Swing *swing, double t);

/* seen_from[side] takes the other shape's own frame to this side's. */
typedef struct Moment {
    double t;
    Pose seen_from[2];
} Moment;

Moment swing_moment(const Swing *swing, double t);

/* A point of the other shape, seen from one side between two times, accelerates by at most
 * common + by_radius * its distance from `pivot`. */
typedef struct Acceleration {
    double common, by_radius;
    Vec pivot;
} Acceleration;

Acceleration swing_acceleration(const Swing *swing, Side side, double from, double to);

#endif
