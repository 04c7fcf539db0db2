/* One straight step of a slider, and what a plain slide and a character's walk both do with their steps. */
#ifndef COLLIDE_QUERY_SLIDE_STEP_H
#define COLLIDE_QUERY_SLIDE_STEP_H

#include "query/slider.h"

/* A hollow curve or a spinning face stops a move along its tangent at once, so it is followed by chords that
 * rise this steeply. */
#define CHORD_RISE 0.02

/* What a round of a slide costs, beyond the boxes that it tests. */
#define ROUND_STEPS 1000

typedef LIST(Vec, 4) Normals;

typedef struct SlideStep {
    Vec move; /* over all the time that is left */
    Impact impact;
    Vec normal; /* of the face that it runs along; zero if none */
    Vec drift;  /* of that face */
    Vec lift;   /* the part of the move that only clears a hollow curve */
} SlideStep;

typedef enum SlideEnd {
    SLIDE_FREE,
    SLIDE_OVERTAKEN, /* it may have sunk into a face that turns or curves, as it only keeps ahead by chords */
    SLIDE_CRUSHED,   /* faces closed on it, and it stayed where they did */
} SlideEnd;

/* Sweeps a step of this length. False if it is stopped at once. */
bool step_gets_anywhere(Slider *slider, SlideStep *step, double length);

/* The rise of the chord to try in each of a face's rounds, where 0 is the tangent. It is negative if the face
 * sits that round out. */
enum {
    CHORD_ROUNDS = 3
};
double chord_rise(const SlideFace *face, int round);

/* Sweeps the step that goes with a face and `along` it, and leaves it toward `away` by the rise. */
bool step_along(Slider *slider, const SlideFace *face, Vec along, Vec away, double rise, SlideStep *step);

/* In a corner the mover stops, but where the faces move that means going with them. It takes the free move
 * that is nearest to what was left. */
bool step_with_faces(Slider *slider, const SlideFaces *faces, Vec left, Normals *normals, SlideStep *step);

void slider_advance(Slider *slider, const SlideStep *step);

/* For when no move keeps the mover clear of the faces. It stays where it is in the world. */
SlideEnd slider_give_up(Slider *slider, const SlideFaces *faces);

/* Takes a mover that has come to a thin wall `distance` off it, so that the next move knows its side. */
void slider_back_off(Slider *slider, Vec normal, double distance);

/* Adds a normal, unless it is there already or the list is NULL. */
void normals_note(Normals *normals, Vec normal, Budget *budget);

/* Sets those of the travel's fields that are wanted. */
void give_travel(Vec travel, bool is_stuck, const Normals *normals, collide_fields wanted, Budget *budget,
                 collide_result *result);

#endif
