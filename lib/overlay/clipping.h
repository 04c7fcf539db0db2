/* The common part of two solids whose outlines only cross, from the crossings that a query has already found.
 */
#ifndef COLLIDE_OVERLAY_CLIPPING_H
#define COLLIDE_OVERLAY_CLIPPING_H

#include "contact/edge_intersections.h"

/* What overlay_intersection gives, as a sketch (overlay/chains.h). The caller frees it. NULL if the budget
 * fails, or if it declines: where the outlines touch, or one has more than separate solid rings. It may move
 * a crossing by a rounding. */
Outline *clip_at_crossings(const PosedPair *pair, EdgeIntersections *intersections);

#endif
