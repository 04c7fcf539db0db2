/* A character's settings, in the form that its step uses. */
#ifndef COLLIDE_QUERY_CHARACTER_H
#define COLLIDE_QUERY_CHARACTER_H

#include "query/slider.h"

/* However low the slope, a riser is taken to run no further than this many steps. */
#define MOST_RISER_RUN 4

typedef struct Character {
    Floors floors;
    Vec side;          /* unit, square to up */
    double slope_sine; /* of the steepest floor */
    double step, snap;
    double slack; /* what a place that is kept in floats may be off by */
    Vec centre;   /* of the mover */
    double width; /* of the mover, or somewhat more */
} Character;

/* Whether the settings make sense for this mover. */
bool character_is_valid(const collide_character *settings, const Shape *mover);

Character character_of(const collide_character *settings, const Shape *mover);

/* No step looks further than this from the mover's way. */
double character_reach(const collide_character *settings, const Shape *mover);

static inline double height_of(const Character *character, Vec place) {
    return vec_dot(place, character->floors.up);
}

static inline double side_of(const Character *character, Vec place) {
    return vec_dot(place, character->side);
}

/* The place on a face that is nearest to being under the mover's centre. */
Vec character_place_on(const Character *character, const Vec ends[2]);

#endif
