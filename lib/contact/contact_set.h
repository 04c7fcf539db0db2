/* The contact set of two touching outlines: where they touch, and the normals that each place allows. */
#ifndef COLLIDE_CONTACT_CONTACT_SET_H
#define COLLIDE_CONTACT_CONTACT_SET_H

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

typedef struct ContactSet {
    PosedPair pair;
    EdgeIntersections intersections;
    LIST(Contact, 48) contacts;
    bool is_faceless;          /* the contacts are those of a spike, which can turn nothing aside */
    bool is_aimed, is_twisted; /* by contact_set_aim, and with a velocity that turns */
} ContactSet;

/* How B's points move in the next moment, relative to A: by shift + twist * (point - origin), as complex
 * numbers. */
typedef struct RigidVelocity {
    Vec shift, twist, origin;
} RigidVelocity;

/* Of two places with one normal the longer wins, and then the first by x and y. `ahead` leads to the rival.
 */
static inline bool place_wins_tie(double longer, Vec ahead, double band) {
    if (fabs(longer) > SAME_PLACE_BANDS * band)
        return longer > 0;
    return fabs(ahead.x) > band ? ahead.x > 0 : ahead.y > 0;
}

/* The pair must touch. False if the budget failed; otherwise there is a contact. Always close it. */
bool contact_set_open(ContactSet *set, const PosedPair *pair);
void contact_set_close(ContactSet *set);

/* Opening in two steps, between which the caller adds at least one intersection. */
void contact_set_init(ContactSet *set, const PosedPair *pair);
bool contact_set_fill(ContactSet *set);

/* Gives the contacts of each curved face that the outlines share one normal for each side: the one that the
 * velocity presses hardest, or else the middle one. Only the first call counts. */
void contact_set_aim(ContactSet *set, RigidVelocity velocity);

/* The normal of a still touch: a smooth one, then one that B can leave by, then by the rule for ties. */
Contact contact_set_easiest(ContactSet *set);

/* The contact that the velocity presses hardest, a smooth one if any is pressed, or else the easiest. */
Contact contact_set_pressed(ContactSet *set, RigidVelocity velocity);

/* Forgets the contacts whose normal is not square to a direction, unless that leaves none. */
void contact_set_keep_square_to(ContactSet *set, Vec direction);

/* The contact's place on A; the middle, if it is part of a face. */
Vec contact_set_point(const ContactSet *set, const Contact *contact);

/* Single points and the ends of faces. The caller frees them. */
collide_points contact_set_points(const ContactSet *set);

#endif
