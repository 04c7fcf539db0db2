/* Every convex straight or circular shape in one form: a ring of corners, grown by a radius. */
#ifndef COLLIDE_KERNEL_HULL_H
#define COLLIDE_KERNEL_HULL_H

#include "kernel/kernel.h"

/* A disc has one corner. A capsule or a segment has four, as a rect of no height, so that its ends are faces
 * too. */
typedef struct Hull {
    size_t count;
    double radius;
    Vec corners[KERNEL_MAX_CORNERS];    /* counter-clockwise */
    Vec directions[KERNEL_MAX_CORNERS]; /* unit, from each corner to the next */
} Hull;

typedef struct Hulls {
    Vec origin; /* the corners are measured from this point of A */
    Hull a, b;
} Hulls;

enum {
    MAX_SAT_AXES = 2 * KERNEL_MAX_CORNERS + 1
};

/* The axes to test: the face normals of both cores, and +x, which wins the tie where two corners meet. Each
 * normal points from A toward B. */
typedef struct SatAxes {
    size_t count;
    Vec normals[MAX_SAT_AXES + 1]; /* one past the last has no gap at all, so that they can go in twos */
    double gaps[MAX_SAT_AXES + 1];
} SatAxes;

/* These two are false if a ring has too many corners. */
bool hull_init(Hull *hull, const Shape *shape, Vec origin);
bool hulls_init(Hulls *hulls, const Shape *a, const Shape *b);

void hulls_find_axes(const Hulls *hulls, SatAxes *axes);

/* How far the core reaches in a direction. */
static inline double hull_reach(const Hull *hull, Vec direction) {
    double reach = -INFINITY;
    for (size_t i = 0; i < hull->count; i++)
        reach = max2(reach, vec_dot(hull->corners[i], direction));
    return reach;
}

/* A KernelContact that may run along a face. */
typedef struct HullContact {
    double gap;
    Vec normal, point;
    double reach;      /* half the length of the shared face */
    double corner_gap; /* about how far the cores are from meeting corner to corner */
    size_t axis;       /* that it was found along */
    bool facing;       /* the two lie across from each other along the normal of a face */
} HullContact;

static inline bool contact_is_cornered(const HullContact *contact, double band) {
    return contact->corner_gap <= SAME_PLACE_BANDS * band;
}

/* Too near a corner for a clear normal, yet not near enough for a tie. */
static inline bool contact_is_blurred(const HullContact *contact, double band) {
    return contact_is_cornered(contact, band) && contact->corner_gap > TIE_SHARE * band / 4;
}

/* Once B has moved by `shift`. */
HullContact hulls_contact(const Hulls *hulls, const SatAxes *axes, Vec shift, double band);

typedef enum BlowOutcome {
    BLOW_UNCLEAR,
    BLOW_MISSES,
    BLOW_STRIKES
} BlowOutcome;

/* How a linear move of B from a start apart ends, if that is beyond doubt. */
typedef struct Blow {
    BlowOutcome outcome;
    double t;
    Vec normal, point; /* the point is measured from the hulls' origin */
} Blow;

Blow hulls_blow(const Hulls *hulls, const SatAxes *axes, Vec move, double band);

static inline KernelContact kernel_contact_of(const HullContact *contact) {
    return (KernelContact){
        {contact->normal.x, contact->normal.y}, {contact->point.x, contact->point.y}, contact->gap};
}

#endif
