/* How two touching outlines rest on each other: the places, and the normals that each place allows. */
#ifndef COLLIDE_CORE_REST_H
#define COLLIDE_CORE_REST_H

#include "core/joints.h"

typedef enum Footing {
    FOOTING_SMOOTH,  /* square to an outline that is smooth there */
    FOOTING_CORNERS, /* a line with this normal parts two corners */
    FOOTING_NOTCH,   /* one face of an inner corner; it can stop a move, but is no way out */
    FOOTING_WEDGED,  /* straight out of an inner corner */
} Footing;

typedef struct Site {
    Vec normal; /* unit, from A toward B */
    Footing footing;
    uint32_t joint;
} Site;

typedef struct Rest {
    Couple couple;
    Joints joints;
    LIST(Site, 48) sites;
} Rest;

/* How B's points move in the next moment, relative to A: by shift + twist * (point - origin), as complex
 * numbers. */
typedef struct Drift {
    Vec shift, twist, origin;
} Drift;

/* The couple must touch. False if the work failed; otherwise there is at least one site. Close it either way.
 */
bool rest_open(Rest *rest, const Couple *couple);
void rest_close(Rest *rest);

/* The normal of a still touch: a smooth one, then one that B can leave by, then by the rule for ties. */
Site rest_easiest(const Rest *rest);

/* The site that the drift presses hardest, a smooth one if any is pressed, or else the easiest. */
Site rest_pressed(const Rest *rest, Drift drift);

/* Forgets the sites whose normal is not square to a direction, unless that leaves none. */
void rest_keep_square_to(Rest *rest, Vec direction);

/* The site's place on A; the middle, if it is part of a face. */
Vec rest_point(const Rest *rest, const Site *site);

/* Single points and the ends of faces. The caller frees them. */
collide_points rest_contacts(const Rest *rest);

#endif
