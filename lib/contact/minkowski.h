/* Contact tracks: the moves of B after which a feature of it rests on a feature of A. Together they are the
 * convolution of the two outlines, which holds the boundary of the Minkowski difference A - B. The relation
 * can change only where a move lies on one, so they propose the moves that the classifier then decides. */
#ifndef COLLIDE_CONTACT_MINKOWSKI_H
#define COLLIDE_CONTACT_MINKOWSKI_H

#include "contact/posed_pair.h"

/* Up to three for each of four vertices, and the tangencies. */
#define MAX_CONTACT_TRACKS (12 + MAX_SCAN_CUTS)

typedef enum TrackFilter {
    TRACKS_RESTING, /* where the features do not cut into each other; each vertex belongs to one edge */
    TRACKS_ALL,     /* every move at which a crossing of the two edges can begin or end */
} TrackFilter;

/* Returns how many. */
int contact_tracks(const PosedPair *pair, EdgePair edges, TrackFilter filter,
                   Track tracks[MAX_CONTACT_TRACKS]);

/* The directions in which an edge of a solid and its first corner can rest on another solid: anticlockwise
 * from `right` to `left`, which is under half a turn. */
typedef struct Fan {
    Vec right, left;
    bool is_full; /* it may rest in any direction */
} Fan;

Fan fan_of_edge(const PosedOutline *posed, uint32_t edge);

static inline bool fan_holds_reverse(const Fan *fan, Vec direction) {
    return max2(vec_cross(fan->right, direction), vec_cross(direction, fan->left)) <= CONTACT_ANGLE &&
           vec_dot(direction, vec_add(fan->right, fan->left)) < 0;
}

/* If not, their edges have no tracks of TRACKS_RESTING. */
static inline bool fans_may_face(const Fan *a, const Fan *b) {
    return a->is_full || b->is_full || fan_holds_reverse(a, b->right) || fan_holds_reverse(b, a->right);
}

#endif
