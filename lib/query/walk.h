/* A character's step: collide and slide, with rules for floors, steep faces and ledges. */
#ifndef COLLIDE_QUERY_WALK_H
#define COLLIDE_QUERY_WALK_H

#include "query/footing.h"

typedef struct Walk {
    Normals *normals; /* unless NULL, takes those of the faces that stop or carry it */

    Vec end;
    Aabb stops; /* around each place that it has been in, or tried */
    SlideEnd ending;
    Footing floor;   /* at the end */
    Footing landing; /* on a one-way shape, if that is the first thing to stop it */
} Walk;

/* Fills the second half of `walk`. The slider's frame is still, and its position is the way out, if any. */
void walk_from(Slider *slider, const Character *character, Walk *walk);

/* Sets those of the travel's fields and the floor's that are wanted, but for the name of the floor. */
void give_walk(const Walk *walk, bool is_stuck, collide_fields wanted, Budget *budget,
               collide_result *result);

/* The other fields are those against the shapes that are not one-way. If the walk has landed on one sooner,
 * this makes them its own, and returns true. */
bool give_landing(const Walk *walk, const Character *character, collide_fields wanted,
                  collide_result *result);

#endif
