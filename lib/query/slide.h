/* Collide and slide, against ground that has been merged. */
#ifndef COLLIDE_QUERY_SLIDE_H
#define COLLIDE_QUERY_SLIDE_H

#include "query/slide_step.h"

/* Places are offsets from the mover's own, seen from a frame that moves by `frame`. */
typedef struct Slide {
    Vec frame;
    Vec start;
    bool keeps_side;  /* it ends a few bands off a thin wall, so that the next move knows its side */
    bool is_stuck;    /* it starts in overlap, and only faces stop it */
    Normals *normals; /* unless NULL, takes those of the faces that stop or carry it */

    Vec end;
    Aabb stops; /* around each place where it was stopped, and the end */
    SlideEnd ending;
} Slide;

/* Fills the second half of `slide`. */
void slide_over(const Ground *ground, const Shape *mover, Slide *slide, Budget *budget);

/* The same for any slider, whose first sweep is done. */
void slide_from(Slider *slider, Impact first, Slide *slide);

#endif
