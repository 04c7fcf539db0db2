/* What a character stands on, and which ledges it can walk up. These look about with moves that take no time.
 */
#ifndef COLLIDE_QUERY_FOOTING_H
#define COLLIDE_QUERY_FOOTING_H

#include "query/character.h"
#include "query/slide_step.h"

typedef struct Walker {
    Slider *slider;
    Character character;
    Aabb stops; /* around each place that it has been in, or tried */
} Walker;

typedef struct Footing {
    bool is_found;
    bool is_riser; /* the face is steep, but leads from one floor to another that is a step higher */
    SlideFace face;
    double level; /* the height that a step is measured from */
    Vec position; /* of the slider */
    double time;
} Footing;

/* Sweeps a move and makes as much of it as is free. True if it was stopped. */
bool walker_shift(Walker *walker, Vec move);

/* Goes down by at most `depth`, and along any steep faces in the way. Gives the height of the floor that it
 * comes to, or NAN. */
double walker_descend(Walker *walker, double depth);

/* Of two floors, a character goes with the one that rises faster, then with the slower, then the flatter. */
bool is_better_floor(const Walker *walker, const SlideFace *face, const SlideFace *rival);

/* On a floor that the walker touches. */
Footing footing_on(const Walker *walker, const SlideFace *floor);

/* Puts the walker down on what it can stand on, at most `depth` below. It stays where it is if there is none.
 */
Footing footing_below(Walker *walker, double depth);

/* How far to rise for the ledge that a face belongs to, or 0 if that is more than a step above the level or
 * has no room. */
double rise_for_ledge(Walker *walker, const SlideFace *riser, double level);

#endif
