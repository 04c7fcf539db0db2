/* Shapes that are buried under others add nothing to a union but its cost. */
#ifndef COLLIDE_QUERY_COVER_H
#define COLLIDE_QUERY_COVER_H

#include "query/ground.h"
#include "query/query.h"

/* Drops some of a heap of still shapes, so that the rest still cover the same points of the box. */
void cover_thin_out(ShapeList *shapes, Aabb box, PairQuery *answer, Budget *budget);

#endif
