/* The convex pieces about a solid convex mover: small hulls, and the straight edges of any other outline.
 * Such a mover overlaps their union exactly when it overlaps one of them, so it is swept with no union built,
 * and with nothing allocated. The ground declines, by failing its budget, when it meets anything else. */
#ifndef COLLIDE_SCENE_HULL_GROUND_H
#define COLLIDE_SCENE_HULL_GROUND_H

#include "kernel/hull_difference.h"
#include "query/slider.h"
#include "scene/scene.h"

#define MAX_GROUND_HULLS 64
#define MAX_GROUND_EDGES 512
#define MAX_GROUND_SOLIDS 8

typedef struct GroundHull {
    const Shape *shape;
    size_t position; /* in the scene */
    Aabb offsets;    /* of the mover, at which their boxes meet at t = 0 */
    bool is_one_way;
    bool is_edge;          /* it is only this edge of the shape */
    bool is_solid_edge;    /* with the shape to its left */
    Vec from, to, heading; /* the edge */
    Difference difference; /* made when first needed */
} GroundHull;

typedef struct HullTouch {
    GroundHull *hull;
    DifferenceContact contact;
    Vec offset;       /* of the mover, as the hull sees it */
    bool is_cornered; /* two sharp corners meet, at the start of the contact's edge */
} HullTouch;

/* The slider comes first, so that its functions can find the rest. */
typedef struct HullGround {
    Slider slider;
    const Scene *scene;
    const collide_search *search;
    bool is_strict; /* it also declines wherever only the union knows the normal, or the edge of the band */
    bool skips_one_way;
    double sinking; /* a move may go so deep into a hull without being stopped */
    CoreRing mover; /* reflected */
    Aabb known;     /* the offsets at which all hulls have been gathered */
    size_t count, edge_count, solid_count, touch_count;
    Vec touched;
    double touched_time;
    const Shape *solids[MAX_GROUND_SOLIDS]; /* those that were taken as edges, and might hold the mover */
    HullTouch touches[MAX_GROUND_HULLS];
    GroundHull hulls[MAX_GROUND_HULLS];
    DifferenceEdge edges[MAX_GROUND_EDGES];
} HullGround;

/* One of the next two must follow. */
void hull_ground_open(HullGround *ground, const Scene *scene, const Shape *mover,
                      const collide_search *search, Budget *budget);

/* The hulls that the mover may meet at these offsets. More are gathered as it goes beyond them. */
void hull_ground_gather(HullGround *ground, Aabb offsets);

/* Only those on its straight way, up to the first that stops it. It must then not be pushed or slid. */
void hull_ground_gather_way(HullGround *ground);

static inline void hull_ground_decline(const HullGround *ground) {
    budget_fail(ground->slider.budget, COLLIDE_OUT_OF_BUDGET);
}

static inline void hull_ground_doubt(const HullGround *ground) {
    if (ground->is_strict)
        hull_ground_decline(ground);
}

/* Gathers anew, unless these offsets are known. */
void hull_ground_extend(HullGround *ground, Aabb offsets);

/* From a hull at t = 0 to a point, and negative inside. */
double ground_hull_gap(const GroundHull *hull, Vec point);

const Difference *hull_ground_difference(HullGround *ground, GroundHull *hull);

/* Sets `touches` to the hulls that the mover touches or overlaps at an offset and a time. */
void hull_ground_touch(HullGround *ground, Vec offset, double time);

/* Whether the mover, which overlaps no hull, lies within a solid whose edges they are. */
bool hull_ground_holds_mover(HullGround *ground);

#endif
