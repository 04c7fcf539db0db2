/* Every convex straight or circular shape in one form: a ring of corners, grown by a radius. */
#ifndef COLLIDE_PAIR_HULL_H
#define COLLIDE_PAIR_HULL_H

#include "pair/kernel.h"

/* A disc has one corner. A stick has four, as a rect of no height, so that its ends are faces too. */
typedef struct Hull {
    size_t count;
    double radius;
    Vec corners[RING_MAX_CORNERS];    /* counter-clockwise */
    Vec directions[RING_MAX_CORNERS]; /* unit, from each corner to the next */
} Hull;

typedef struct Hulls {
    Vec origin; /* the corners are measured from this point of A */
    Hull a, b;
} Hulls;

enum {
    MAX_FACES = 2 * RING_MAX_CORNERS + 1
};

/* The faces of both cores, and +x, which wins the tie where two corners meet. Each normal points from A
 * toward B. */
typedef struct Faces {
    size_t count;
    Vec normals[MAX_FACES];
    double gaps[MAX_FACES];
} Faces;

/* False if a ring has too many corners. */
bool hulls_init(Hulls *hulls, const Shape *a, const Shape *b);

void hulls_find_faces(const Hulls *hulls, Faces *faces);

/* How far the core reaches in a direction. */
static inline double hull_reach(const Hull *hull, Vec direction) {
    double reach = -INFINITY;
    for (size_t i = 0; i < hull->count; i++)
        reach = max2(reach, vec_dot(hull->corners[i], direction));
    return reach;
}

/* A Contact that may run along a face. */
typedef struct HullMeeting {
    double gap;
    Vec normal, point;
    double reach;      /* half the length of the shared face */
    double corner_gap; /* about how far the cores are from meeting corner to corner */
    bool facing;       /* the two lie across from each other along the normal of a face */
} HullMeeting;

static inline bool meeting_is_cornered(const HullMeeting *meeting, double band) {
    return meeting->corner_gap <= 4 * band;
}

/* Too near a corner for a clear normal, yet not near enough for a tie. */
static inline bool meeting_is_blurred(const HullMeeting *meeting, double band) {
    return meeting_is_cornered(meeting, band) && meeting->corner_gap > TIE_SHARE * band / 4;
}

/* Once B has moved by `shift`. */
HullMeeting hulls_meeting(const Hulls *hulls, const Faces *faces, Vec shift, double band);

static inline Contact contact_of_meeting(const HullMeeting *meeting) {
    return (Contact){
        {meeting->normal.x, meeting->normal.y}, {meeting->point.x, meeting->point.y}, meeting->gap};
}

#endif
