/* Where a mover ends among all the shapes around it. */
#ifndef COLLIDE_QUERY_TRAVEL_H
#define COLLIDE_QUERY_TRAVEL_H

#include "query/terrain.h"
#include "query/walk.h"

/* Adds those of the slide and the travel's fields that are wanted and apply, to the result of a sweep whose
 * `start` and `relation` are set. `t` is when the mover is first stopped. */
void terrain_move(const Terrain *terrain, double t, collide_fields wanted, collide_result *result);

/* The same for the step of the terrain's character, as give_walk does. False if there is none. */
bool terrain_walk(const Terrain *terrain, const Character *character, collide_fields wanted, Walk *walk,
                  collide_result *result);

#endif
