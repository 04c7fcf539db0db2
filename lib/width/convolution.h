/* The convolution of outlines with any body: the sums of their points where the two run the same way. It
 * holds the boundary of their Minkowski sum, and its tracks join into closed loops however the rounding
 * falls. */
#ifndef COLLIDE_WIDTH_CONVOLUTION_H
#define COLLIDE_WIDTH_CONVOLUTION_H

#include "math/list.h"
#include "shape/posed_outline.h"

/* A span, an arc or a corner of a loop. A heading orders directions: it rises by 2 in each quadrant, from 0
 * at +x, as an arc's slope does. */
typedef struct Feature {
    double headings[2]; /* rising; equal for a span */
    int turn;           /* 1 to the left, -1 to the right, 0 for a span */
    ChainKind kind;
    Track track; /* that of an arc runs by rising heading, and that of a corner is a point */
} Feature;

/* The loops wind once more on its left than on its right. */
typedef struct SumTrack {
    Track track;
    ChainKind kinds[2];
    bool is_backward; /* it runs against its features, and so lies inside the sum */
} SumTrack;

/* It must stay in place, and borrows the body's arcs. */
typedef struct Convolution {
    LIST(Feature, 12) body;
    double band;
    void (*take)(void *context, const SumTrack *sum);
    void *context;
    Budget *budget;
} Convolution;

/* With the body, or with its reflection in the origin if `sign` is -1. The caller sets the other members. */
void convolution_open(Convolution *convolution, const PosedOutline *body, int sign);
void convolution_close(Convolution *convolution);

/* One edge of a loop, and the corner between the one before and it. */
void convolve_edge(const Convolution *convolution, const Track *before, const Track *edge, ChainKind kind);

/* A chain that is not solid counts as a loop along both of its sides. */
void convolve_outline(const Convolution *convolution, const PosedOutline *posed);

#endif
