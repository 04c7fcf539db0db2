/* Straight legs from the start to a place that the flood has reached. */
#ifndef COLLIDE_REACH_ROUTE_H
#define COLLIDE_REACH_ROUTE_H

#include "reach/locate.h"

/* `beyond` is a last move, which is the place's own unless that lies on the frame. The route is empty if
 * there are no such legs. */
collide_points route_to(const Space *space, Place place, Vec beyond, Budget *budget);

/* The same to anywhere on the frame. */
collide_points route_out(const Space *space, Budget *budget);

#endif
