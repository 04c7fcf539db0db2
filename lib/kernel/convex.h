/* The faces of a convex polygon, two at a time, and its kernel against a disc, which is inline because a call
 * would cost a good share of its work. The faces of a placed polygon are not moved: the other shape is taken
 * to their frame. */
#ifndef COLLIDE_KERNEL_CONVEX_H
#define COLLIDE_KERNEL_CONVEX_H

#include "kernel/kernel.h"

/* Two vectors side by side. */
typedef struct VecPair {
    Lanes x, y;
} VecPair;

static inline VecPair vec_pair_of(Lanes both) {
    return (VecPair){lanes_firsts(both, both), lanes_seconds(both, both)};
}

static inline Lanes lanes_of(const double both[2]) {
    return *(const AlignedLanes *)both;
}

/* Of a point along the normals of two faces. */
static inline Lanes reach_along(const FacePair *faces, VecPair point) {
    return lanes_of(faces->x) * point.x + lanes_of(faces->y) * point.y;
}

/* From a face to a corner. */
static inline KernelContact contact_over_edge(const Poly *ring, size_t face, Lanes corner) {
    const FacePair *pair = &ring->faces[face / 2];
    size_t lane = face % 2;
    Lanes normal = {pair->x[lane], pair->y[lane]}, local = lanes_unturn(corner, normal);
    Lanes on_face = lanes_min(lanes_max(local, lanes_both(pair->from[lane])), lanes_both(pair->to[lane]));
    return contact_over_face(normal, local[0] - pair->level[lane], (local - on_face)[1]);
}

static inline Lanes direction_to_frame(const Shape *shape, Lanes direction) {
    return shape->is_placed ? lanes_unturn(direction, lanes_load(&shape->as.poly.pose.turn)) : direction;
}

static inline Lanes point_to_frame(const Shape *shape, Lanes point) {
    return shape->is_placed ? direction_to_frame(shape, point - lanes_load(&shape->as.poly.pose.shift))
                            : point;
}

static inline KernelContact contact_from_frame(const Shape *shape, KernelContact contact) {
    if (!shape->is_placed)
        return contact;
    Lanes turn = lanes_load(&shape->as.poly.pose.turn);
    contact.normal = lanes_turn(contact.normal, turn);
    contact.point = lanes_turn(contact.point, turn) + lanes_load(&shape->as.poly.pose.shift);
    return contact;
}

/* Reads so many pairs of faces. If that is a constant, the heights over them stay in registers. */
__attribute__((always_inline)) static inline bool faces_disc_still(size_t pairs, const Shape *a,
                                                                   const Shape *b, collide_fields wanted,
                                                                   double band, collide_result *result) {
    if (gap_settles(gap_of_bounds(a, b), wanted, band))
        return report_apart(result);
    const Poly *ring = &a->as.poly;
    Lanes centre = point_to_frame(a, lanes_load(&b->as.capsule.from)), heights[KERNEL_MAX_CORNERS / 2];
    INVARIANT(pairs > 0);
#pragma GCC unroll 4
    for (size_t i = 0; i < pairs; i++)
        heights[i] = reach_along(&ring->faces[i], vec_pair_of(centre)) - lanes_of(ring->faces[i].level);
    Argmax faces = argmax_of(heights, pairs, band);
    if (argmax_ties(faces))
        return false;
    KernelContact contact = contact_over_edge(ring, argmax_first(faces), centre);
    contact.point = centre - contact.gap * contact.normal;
    contact.gap -= b->as.capsule.radius;
    return report_contact(contact_from_frame(a, contact), wanted, band, result);
}

static inline bool is_small_convex(const Shape *shape) {
    return shape->form == FORM_CONVEX && shape->as.poly.count <= FEWEST_FACES;
}

__attribute__((always_inline)) static inline bool small_convex_disc_still(const Shape *a, const Shape *b,
                                                                          collide_fields wanted, double band,
                                                                          collide_result *result) {
    return faces_disc_still(FEWEST_FACES / 2, a, b, wanted, band, result);
}

#endif
