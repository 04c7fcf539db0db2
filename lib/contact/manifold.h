/* The contact manifold of two touching outlines: where they touch, and the normals that each place allows. */
#ifndef COLLIDE_CONTACT_MANIFOLD_H
#define COLLIDE_CONTACT_MANIFOLD_H

#include "contact/edge_intersections.h"

/* In order of preference. */
typedef enum FeatureKind {
    FEATURE_FACE,     /* square to an outline that is smooth there */
    FEATURE_VERTICES, /* a line with this normal parts two corners */
    FEATURE_NOTCH,    /* one face of an inner corner; it can stop a move, but is no way out */
    FEATURE_WEDGED,   /* straight out of an inner corner */
} FeatureKind;

typedef struct Contact {
    Vec normal; /* unit, from A toward B */
    FeatureKind feature;
    uint32_t intersection;
} Contact;

typedef struct Manifold {
    PosedPair pair;
    EdgeIntersections intersections;
    LIST(Contact, 48) contacts;
    bool is_faceless; /* the contacts are those of a spike, which can turn nothing aside */
} Manifold;

/* How B's points move in the next moment, relative to A: by shift + twist * (point - origin), as complex
 * numbers. */
typedef struct RigidVelocity {
    Vec shift, twist, origin;
} RigidVelocity;

/* The pair must touch. False if the budget failed; otherwise there is a contact. Always close it. */
bool manifold_open(Manifold *manifold, const PosedPair *pair);
void manifold_close(Manifold *manifold);

/* The normal of a still touch: a smooth one, then one that B can leave by, then by the rule for ties. */
Contact manifold_easiest(const Manifold *manifold);

/* The contact that the velocity presses hardest, a smooth one if any is pressed, or else the easiest. */
Contact manifold_pressed(const Manifold *manifold, RigidVelocity velocity);

/* Forgets the contacts whose normal is not square to a direction, unless that leaves none. */
void manifold_keep_square_to(Manifold *manifold, Vec direction);

/* The contact's place on A; the middle, if it is part of a face. */
Vec manifold_point(const Manifold *manifold, const Contact *contact);

/* Single points and the ends of faces. The caller frees them. */
collide_points manifold_points(const Manifold *manifold);

#endif
