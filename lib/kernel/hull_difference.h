/* The Minkowski difference of two hulls: the offsets at which B overlaps A. It is a convex polygon grown by
 * both radii, so a contact is the distance from a point to it, and a sweep is a ray cast. */
#ifndef COLLIDE_KERNEL_HULL_DIFFERENCE_H
#define COLLIDE_KERNEL_HULL_DIFFERENCE_H

#include "kernel/hull.h"

/* A hull's core with no edge of zero length: a point has no edges, and a segment two. */
typedef struct CoreRing {
    size_t count;
    double radius;
    Vec corners[KERNEL_MAX_CORNERS], directions[KERNEL_MAX_CORNERS];
    double lengths[KERNEL_MAX_CORNERS];
} CoreRing;

/* Of a hull with at most KERNEL_MAX_CORNERS, and with `sign` -1 of its reflection in the origin. */
void core_ring_of_shape(CoreRing *ring, const Shape *shape, double sign);

/* `direction` is the unit one from the first end to the second. */
void core_ring_of_span(CoreRing *ring, Vec from, Vec to, Vec direction);

typedef struct DifferenceEdge {
    Vec from, direction;
    double length;
    Vec on_a;        /* the corner of A that `from` belongs to */
    double a_length; /* the part of the length that is an edge of A; the rest is one of B */
} DifferenceEdge;

typedef struct Difference {
    DifferenceEdge *edges; /* counter-clockwise. A point or a segment has four, some of no length */
    size_t count;
    double radius, a_radius;
} Difference;

static inline size_t difference_room(const CoreRing *a, const CoreRing *reflected_b) {
    return a->count + reflected_b->count + 4;
}

/* `difference->edges` must have that much room. */
void difference_init(Difference *difference, const CoreRing *a, const CoreRing *reflected_b);

typedef struct DifferenceContact {
    double gap;
    Vec normal;
    size_t edge;  /* the nearest, or the one that starts at the nearest vertex */
    double along; /* that edge */
    bool is_at_vertex;
} DifferenceContact;

DifferenceContact difference_contact(const Difference *difference, Vec offset);

/* The stretch of A that a contact touches. */
void difference_stretch(const Difference *difference, const DifferenceContact *contact, Vec ends[2]);

/* The share of a move at which B first touches A, if it goes on to sink deeper than `depth`. Otherwise
 * INFINITY. */
double difference_entry(const Difference *difference, Vec offset, Vec move, double depth);

/* Whether B comes nearer to A than a gap, during a move from its own place. */
static inline bool difference_comes_within(const Difference *difference, Vec move, double gap) {
    Difference grown = *difference;
    grown.radius += gap;
    return difference_entry(&grown, vec(0, 0), move, 0) < INFINITY;
}

#endif
