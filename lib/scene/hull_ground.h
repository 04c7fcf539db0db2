/* A few still convex shapes about a solid convex mover. Such a mover overlaps their union exactly when it
 * overlaps one of them, so the kernels can sweep it with no union built. Only the normal at a seam or a
 * corner needs one; there this ground declines, by failing its budget. */
#ifndef COLLIDE_SCENE_HULL_GROUND_H
#define COLLIDE_SCENE_HULL_GROUND_H

#include "kernel/hull.h"
#include "query/slider.h"

#define MAX_GROUND_HULLS 16

typedef struct GroundHull {
    const Shape *shape;
    size_t position; /* in the scene */
    bool has_axes;   /* the next two are made when first needed */
    Hulls hulls;
    SatAxes axes;
} GroundHull;

typedef struct HullTouch {
    const GroundHull *hull;
    HullContact contact;
} HullTouch;

/* The slider comes first, so that its functions can find the rest. */
typedef struct HullGround {
    Slider slider;
    size_t count, touch_count;
    GroundHull hulls[MAX_GROUND_HULLS];
    HullTouch touches[MAX_GROUND_HULLS]; /* at `touched` */
    Vec touched;
} HullGround;

/* Once the hulls' shapes and positions are set. */
void hull_ground_start(HullGround *ground, const Shape *mover, Budget *budget);

static inline void hull_ground_decline(const HullGround *ground) {
    budget_fail(ground->slider.budget, COLLIDE_OUT_OF_BUDGET);
}

/* Sets `touches` to the hulls that the mover touches or overlaps after an offset. */
void hull_ground_touch(HullGround *ground, Vec offset);

/* Whether a touch has a normal of its own, and this move goes clearly into it. */
bool hull_touch_stops(const HullGround *ground, const HullTouch *touch, Vec move);

#endif
