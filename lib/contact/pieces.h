/* Splits one outline at its intersections into pieces that lie on, inside or outside the other. */
#ifndef COLLIDE_CONTACT_PIECES_H
#define COLLIDE_CONTACT_PIECES_H

#include "contact/edge_intersections.h"

typedef struct Piece {
    uint32_t edges[2]; /* the first and the last; on a ring it may pass the ring's start */
    Vec ends[2];
    bool on;           /* it lies on the other outline, and may be one point */
    bool whole;        /* it is on, and a whole ring, so it has no ends */
    bool laps;         /* it goes round its ring, and ends on the edge where it began */
    bool is_flush;     /* it is on, and along some of it both outlines are straight */
    bool at_corner[2]; /* that end of a face is a corner of its outline */
    int winding;       /* if not on: positive inside the other shape */
} Piece;

typedef LIST(Piece, 24) Pieces;

typedef enum Splitting {
    SPLIT_STRETCHES, /* a piece that is on runs as far as it can */
    SPLIT_FACES,     /* or only as far as the next corner */
    SPLIT_CROSSINGS, /* no piece is on: each intersection is one point, where the winding changes */
} Splitting;

/* Appends the pieces of one side, in order along each chain. Chains that lie far outside the other shape are
 * left out; returns whether any were. An anchor is no part of the boundary: it has no pieces, and cuts none.
 */
bool pieces_split(Pieces *pieces, const PosedPair *pair, const EdgeIntersections *intersections, Side side,
                  Splitting splitting);

/* Whether an outline has no corner between two edges in a row. */
bool edges_join_smoothly(const PosedOutline *posed, uint32_t before, uint32_t after, double band);

/* The part of one edge that belongs to a piece. */
typedef struct Leg {
    uint32_t edge;
    bool is_last;
    Vec ends[2];
} Leg;

/* After the last leg comes one whose edge is NO_EDGE. */
Leg piece_first_leg(const PosedOutline *posed, const Piece *piece);
Leg piece_next_leg(const PosedOutline *posed, const Piece *piece, const Leg *leg);

/* The sum of the chords of its legs. */
double piece_length(const PosedOutline *posed, const Piece *piece);

/* The ends of the pieces that are on, sorted by x and then y, without repeats. The caller frees them.
 */
collide_points pieces_ends(const Pieces *pieces, const PosedPair *pair);

#endif
