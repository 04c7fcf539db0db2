/* The offset of a chain: its convolution with a disc, as closed loops whose winding number is positive just
 * where the disc's centre is near enough (Guibas, Ramshaw and Stolfi). A stroke is the same with other caps
 * and joins. */
#ifndef COLLIDE_WIDTH_OFFSET_H
#define COLLIDE_WIDTH_OFFSET_H

#include "curve/circle.h"
#include "width/plotter.h"

/* What is drawn along a chain. It must stay in place. */
typedef struct Nib {
    double radius;
    collide_cap cap;
    collide_join join;
    double miter_limit;
    OwnedArc quadrants[MAX_CIRCLE_ARCS];
} Nib;

void nib_set(Nib *nib, double radius, collide_cap cap, collide_join join, double miter_limit);

typedef struct SpineEdge {
    Track track;
    bool takes_join; /* at its start. Elsewhere, as at a cusp, the join is round */
    Vec blunt[2];    /* set by the offset: the nearest butt cap or bevel before it and after it */
} SpineEdge;

/* The chain to be offset. A lone point is one span of no length, which still has a direction. */
typedef struct Spine {
    LIST(SpineEdge, 16) edges;
    bool closed;
} Spine;

/* One loop to the right of a closed spine, or to its left if `backward`. */
void offset_one_side(Plotter *plotter, const Nib *nib, Spine *spine, bool backward);

/* All that the nib covers along any spine. */
void offset_both_sides(Plotter *plotter, const Nib *nib, Spine *spine);

/* The same together with all that the spine encloses, if it is a convex ring with no bevel. False for any
 * other. */
bool offset_filled_ring(Plotter *plotter, const Nib *nib, Spine *spine);

Aabb spine_bounds(const Spine *spine);

#endif
