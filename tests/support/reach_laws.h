/* What a reach must answer. Each law gives NULL or what is broken. */
#ifndef SUPPORT_REACH_LAWS_H
#define SUPPORT_REACH_LAWS_H

#include "support/rng.h"

#include "collide.h"

/* The body with a move of its own, from where `from` has taken it. It lives in `storage`. */
collide_shape *body_moved(collide_storage *storage, const collide_shape *body, collide_vec from,
                          collide_vec move);

/* A route starts at 0,0, and no sweep along it overlaps `ground`. */
const char *flaw_in_route(const collide_shape *ground, const collide_shape *body, collide_points route);

/* Sweeps prove a place reachable, and a route proves an answer. So the reach must hold every stop of a random
 * walk, and each hit at random places and on `target` must have a route that gets there. Adds the hits that
 * have none to `unproved`. */
const char *flaw_in_reach(const collide_reach *reach, const collide_shape *ground, const collide_shape *body,
                          const collide_shape *target, rng *random, unsigned *unproved);

#endif
