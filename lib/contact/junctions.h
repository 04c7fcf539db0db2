/* Where wedges of a solid touch at a vertex, its chains go round each wedge. A shape that touches there lies
 * in a gap between two wedges, and the faces that it meets are those of the gap:
 *
 *     #\   /#
 *     ##\ /##      Each wedge has a sharp corner,
 *     ---+---      but from below this is one flat face.
 */
#ifndef COLLIDE_CONTACT_JUNCTIONS_H
#define COLLIDE_CONTACT_JUNCTIONS_H

#include "contact/edge_intersections.h"

/* One end of a solid's edge. */
typedef struct EdgeEnd {
    Vec vertex;
    uint32_t edge;
    int end;
} EdgeEnd;

/* The ends that take part in some intersections, by vertex. */
typedef LIST(EdgeEnd, 16) Junctions;

/* Fills an empty list. */
void junctions_find(Junctions *junctions, const PosedPair *pair, const EdgeIntersections *intersections,
                    Side side);

/* As outline_neighbour, but across the gap beside the edge, if that is at a junction. */
uint32_t junctions_neighbour(const Junctions *junctions, const PosedOutline *posed, uint32_t edge, int end);

#endif
