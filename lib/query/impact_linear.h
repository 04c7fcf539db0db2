/* The time of impact of a linear move. */
#ifndef COLLIDE_QUERY_IMPACT_LINEAR_H
#define COLLIDE_QUERY_IMPACT_LINEAR_H

#include "contact/posed_pair.h"
#include "math/list.h"

typedef struct Impact {
    collide_relation relation;
    double t;     /* when the overlap begins, or else the first contact */
    bool through; /* the overlap is a passing through, with no instant that overlaps */
} Impact;

#define MAX_TRAIL 2

/* Where B was before this move, oldest first, as offsets from where it is. A point that lies on a thin wall
 * has no side of its own, so only its trail tells whether the move takes it through. */
typedef struct Trail {
    Vec places[MAX_TRAIL];
    uint32_t count;
} Trail;

typedef LIST(double, 32) Times;

/* Adds the shares of a move at which B meets or leaves a contact track, and sorts the list. */
void contact_times(const PosedPair *pair, Vec move, Times *stops);

/* Adds those of one pair of edges, in no order. `trajectory` is the move, from the origin. */
void edge_contact_times(const PosedPair *pair, EdgePair edges, const Track *trajectory, Times *stops);

/* `trail` may be NULL. The pair does not overlap at the start. With `touch_stops`, any contact ends the
 * search but one that lasts from the start. */
Impact impact_linear(const PosedPair *pair, Vec move, const Trail *trail, bool starts_touching,
                     bool touch_stops);

/* Whether a thin part of one shape touches a thin wall or a seal of the other. One that lies elsewhere in the
 * shape must change no answer, since a cast merges only what is near. */
bool is_at_wall(const PosedPair *pair);

#endif
