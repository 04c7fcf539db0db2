/* Rules out many moves at once. If a disc lies in A and another in B, the shapes overlap after every move
 * that makes the discs overlap, and those moves are a disc too: a blocked disc. One of the two may be a mere
 * point of its shape. */
#ifndef COLLIDE_CONTACT_BLOCKED_DISCS_H
#define COLLIDE_CONTACT_BLOCKED_DISCS_H

#include "contact/inscribed.h"
#include "contact/posed_pair.h"

#define MAX_BLOCKED_DISCS 24

/* A disc in each shape. */
typedef struct DiscPair {
    Circle of[2];
} DiscPair;

/* The steps that each way of finding discs may still spend. It earns a few at every chance, and more when it
 * helps, so one that does not suit the shapes costs little. */
typedef struct Credit {
    int64_t partner, descent;
    int64_t reward; /* for helping */
} Credit;

/* It must stay in place. */
typedef struct BlockedDiscs {
    const PosedPair *pair;
    bool is_eager; /* it tries every way at every chance */
    int count;
    Circle items[MAX_BLOCKED_DISCS]; /* those that helped lately come first */

    bool has_trees; /* the rest is set at the first search for a disc */
    DistanceTree trees[2];
    DiscPair latest;
    Credit for_subtrees, for_runs;
} BlockedDiscs;

static inline void blocked_discs_open(BlockedDiscs *discs, const PosedPair *pair, bool is_eager) {
    discs->pair = pair;
    discs->is_eager = is_eager;
    discs->count = 0;
    discs->has_trees = false;
}

void blocked_discs_close(BlockedDiscs *discs);

/* Whether a disc, known or new, holds all these moves, and so their convex hull. The first two lie furthest
 * apart. */
bool blocked_discs_cover(BlockedDiscs *discs, const Vec *moves, int count);

/* Looks for a new disc that holds a run's move `at`, and as much of the rest as it can. False if it finds
 * none, not even with `at` on its rim. */
bool blocked_discs_find(BlockedDiscs *discs, const Track *run, Vec at);

/* The edges that most likely cross after a move in the rim of the latest disc. */
EdgePair blocked_discs_likely_crossing(const BlockedDiscs *discs, Vec move);

/* Takes *at along a run through the known discs, and leaves it on a move that is still blocked. False if they
 * hold all the rest. */
bool blocked_discs_skip(BlockedDiscs *discs, const Track *run, Vec *at);

#endif
