/* Puts outlines into the graph of an overlay. */
#ifndef COLLIDE_OVERLAY_FEED_H
#define COLLIDE_OVERLAY_FEED_H

#include "overlay/overlay.h"

typedef struct Feed {
    int operand;
    uint32_t source;
    bool slivers_are_thin; /* as in EdgeLabel */
    bool as_thin;          /* a solid gives only its outline */
    const Aabb *window;    /* unless NULL, the result need only be right inside this box */
} Feed;

/* The label for an edge of a chain of this kind. */
EdgeLabel feed_label(const Feed *feed, ChainKind kind);

void feed_outline(Graph *graph, const PosedOutline *posed, const Feed *feed);

/* A job's feeder, whose input is one Outline. */
void feed_whole(Graph *graph, const void *outline);

/* A bounded shape at t = 0, which stays in the result however thin it is. */
void feed_shape(Graph *graph, const Shape *shape, Feed feed);

/* Nodes another graph, and takes only the edges and points that the rule keeps of it. No gap is closed. */
void feed_result(Graph *graph, Graph *from, OverlayRule rule, const Feed *feed);

#endif
