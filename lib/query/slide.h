/* Collide and slide, against ground that has been merged. */
#ifndef COLLIDE_QUERY_SLIDE_H
#define COLLIDE_QUERY_SLIDE_H

#include "query/slider.h"

typedef LIST(Vec, 4) Normals;

/* Places are offsets from the mover's own, seen from a frame that moves by `frame`. */
typedef struct Slide {
    Vec frame;
    Vec start;        /* where the mover overlaps nothing */
    bool keeps_side;  /* it ends a few bands off a thin wall, so that the next move knows its side */
    Normals *normals; /* unless NULL, takes those of the faces that stop or carry it */

    Vec end;
    Aabb stops;      /* around each place where it was stopped, and the end */
    bool is_uniform; /* all the ground moves with the frame; otherwise the mover may end crushed in it */
} Slide;

/* Fills the second half of `slide`. */
void slide_over(const Ground *ground, const Shape *mover, Slide *slide, Budget *budget);

/* The same for any slider, whose first sweep is done. `is_uniform` must be set. */
void slide_from(Slider *slider, Impact first, Slide *slide);

/* Sets the result's field to a copy. */
void give_normals(const Normals *normals, Budget *budget, collide_result *result);

#endif
