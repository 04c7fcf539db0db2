/* Searches among the edges that the flood has reached, which bound all that can be reached. */
#ifndef COLLIDE_REACH_LOCATE_H
#define COLLIDE_REACH_LOCATE_H

#include "reach/space.h"

/* A move, and the way to it: along a half-edge to `foot`, and straight on from there. */
typedef struct Place {
    Vec move, foot;
    HalfEdge half; /* NO_HALF_EDGE if it cannot be reached */
} Place;

void space_index(Space *space, Budget *budget);

Place space_locate(const Space *space, Vec move, Budget *budget);

/* Of a move that lies on a reached edge. */
Place space_place_on(const Space *space, uint32_t edge, Vec move);

typedef struct TrackSearch {
    const Track *track;
    /* The track is side A. Returning false ends the search. */
    bool (*visit)(void *context, uint32_t edge, const Intersection *where);
    void *context;
    Budget *budget;
} TrackSearch;

/* Visits each place where a track meets a reached edge. False if the search was ended. */
bool space_intersect(const Space *space, const TrackSearch *search);

/* The point of a half-edge that is straight below or above another. */
Vec half_under(const Space *space, HalfEdge half, Vec point);

#endif
