/* Sets two shapes up as a posed pair. A ray or a line takes part as a segment whose cut ends are out of
 * reach. */
#ifndef COLLIDE_QUERY_PAIR_STORAGE_H
#define COLLIDE_QUERY_PAIR_STORAGE_H

#include "contact/posed_pair.h"

#include <stdlib.h>

/* It must stay in place while the pair is used. */
typedef struct PairStorage {
    PosedPair pair;
    Tracing tracings[2];
    Outline *turned[2]; /* copies of stored outlines whose arcs the pose turns, or NULL */
} PairStorage;

/* The shapes at t = 0. No move of B up to `move_length` long brings a cut end into play. */
void pair_storage_set(PairStorage *storage, const Shape *a, const Shape *b, double move_length,
                      Budget *budget);

/* Needed after pair_storage_set, if a shape may be a placed one. */
static inline void pair_storage_free(PairStorage *storage) {
    for (Side side = SIDE_A; side <= SIDE_B; side++)
        if (storage->turned[side])
            free(storage->turned[side]);
}

/* Whether two rays or lines run the same way or opposite ways, as far as their numbers can tell. */
bool endless_are_parallel(const Shape *a, const Shape *b);

/* Two rays or lines are cut this far from A's origin. */
double endless_window(const Shape *a, const Shape *b, double move_length);

/* Makes them segments. Parallel ones get one direction, the better known, and end level with each other. */
void endless_clip_both(Shape shapes[2], double move_length);

#endif
