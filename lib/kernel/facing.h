/* The contact manifold of two convex shapes: one facing edge is clipped to the other. */
#ifndef COLLIDE_KERNEL_FACING_H
#define COLLIDE_KERNEL_FACING_H

#include "kernel/hull.h"
#include "math/normal_order.h"

/* The straight edge of a core that faces a direction best. A core that has none gives one of no length. */
typedef struct FacingEdge {
    Vec ends[2]; /* counter-clockwise */
    uint32_t corners[2];
    double radius;
} FacingEdge;

/* Whether an edge that runs one way faces a direction better than its rival. Both edges of a square's corner
 * often face it equally, and rounding must not choose. */
static inline bool edge_faces_better(Vec direction, Vec way, Vec rival) {
    return normal_wins(vec_right(way), vec_right(rival), vec_cross(direction, vec_sub(way, rival)),
                       CONTACT_ANGLE * vec_max_abs(vec_sub(way, rival)));
}

/* False if the shape has too many corners for a Hull. */
bool hull_facing_edge(const Shape *shape, Vec direction, FacingEdge *edge);

/* `contact` is the pair's own, with a gap that is 0 or the depth below it. */
collide_manifold manifold_of_edges(const FacingEdge *a, const FacingEdge *b, KernelContact contact,
                                   double band);

#endif
