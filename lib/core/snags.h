/* Remembers crossings of two spans. Each lasts for all the moves of B in a parallelogram, and a few dozen of
 * those cover most of a deep overlap, so the search for a way out seldom has to ask the classifier. */
#ifndef COLLIDE_CORE_SNAGS_H
#define COLLIDE_CORE_SNAGS_H

#include "core/couple.h"

#define MAX_SNAGS 64

/* The spans cross after a move m if |cross(directions[i], m) - middles[i]| < reaches[i] for both. */
typedef struct Snag {
    Vec directions[2];
    double middles[2], reaches[2];
} Snag;

typedef struct Snags {
    int count;
    Snag items[MAX_SNAGS]; /* those that helped lately come first */
} Snags;

/* The cell's edges cross from side to side after some move. Curved ones are not remembered. */
void snags_add(Snags *snags, const Couple *couple, Cell cell);

/* Takes *at along a straight track to the first move that no snag holds. False if they hold all the rest. */
bool snags_clear(Snags *snags, const Track *run, double band, Vec *at);

#endif
