/* Remembers crossings of two spans. Each lasts for all the moves of B in a parallelogram, the Minkowski
 * difference of the spans, and a few dozen of those cover most of a deep overlap, so the search for a way out
 * seldom has to ask the classifier. */
#ifndef COLLIDE_CONTACT_BLOCKED_REGIONS_H
#define COLLIDE_CONTACT_BLOCKED_REGIONS_H

#include "contact/posed_pair.h"
#include "math/interval.h"

#define MAX_BLOCKED_REGIONS 64

/* A lane for each span, whose direction is (x, y). They cross after a move m if, in both lanes,
 * |cross(direction, m) - middle| < reach. */
typedef struct BlockedRegion {
    Lanes x, y, middle, reach;
} BlockedRegion;

typedef struct BlockedRegions {
    int count;
    BlockedRegion items[MAX_BLOCKED_REGIONS]; /* those that helped lately come first */
} BlockedRegions;

/* How far the move lies inside; negative outside. */
static inline double blocked_region_room(const BlockedRegion *region, Vec move) {
    return -lanes_larger(lanes_abs(region->x * move.y - region->y * move.x - region->middle) -
                         region->reach)[0];
}

/* The values of x that it holds at one y. */
Interval blocked_region_at(const BlockedRegion *region, double y);

/* Whether the chords of two edges cross, and the edges are such as cannot pass through each other. */
bool chords_cross(const PosedPair *pair, EdgePair edges);

/* A region with much room about a move, from long sections of the outlines about two such edges, straight or
 * curved. False if it finds none. */
bool blocked_region_about(const PosedPair *pair, EdgePair edges, Vec move, BlockedRegion *region);

/* The two edges cross from side to side after some move. Curved ones are not remembered. */
void blocked_regions_add(BlockedRegions *regions, const PosedPair *pair, EdgePair edges);

/* Takes *at along a straight track to the first move that no region holds. False if they hold all the rest.
 */
bool blocked_regions_skip(BlockedRegions *regions, const Track *run, double band, Vec *at);

#endif
