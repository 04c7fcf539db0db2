/* The faces of a convex polygon, two at a time, and its kernel against a disc, which is inline because a call
 * would cost a good share of its work. The faces of a placed polygon are not moved: the other shape is taken
 * to their frame. */
#ifndef COLLIDE_KERNEL_CONVEX_H
#define COLLIDE_KERNEL_CONVEX_H

#include "kernel/kernel.h"
#include "math/memory.h"

/* Two vectors side by side. */
typedef struct VecPair {
    Lanes x, y;
} VecPair;

static inline VecPair vec_pair_of(Lanes both) {
    return (VecPair){lanes_firsts(both, both), lanes_seconds(both, both)};
}

/* A Poly's `faces`. */
typedef struct FaceTable {
    const double *cells;
    size_t rows;
} FaceTable;

static inline FaceTable faces_of(const Poly *ring) {
    return (FaceTable){ring->faces, padded_face_count(ring->count)};
}

static inline double face_cell(FaceTable faces, FaceColumn column, size_t face) {
    return faces.cells[column * faces.rows + face];
}

/* Of an even face and the next. */
static inline Lanes face_cells(FaceTable faces, FaceColumn column, size_t face) {
    return *(const AlignedLanes *)&faces.cells[column * faces.rows + face];
}

static inline Lanes face_normal(FaceTable faces, size_t face) {
    return (Lanes){face_cell(faces, FACE_X, face), face_cell(faces, FACE_Y, face)};
}

/* Of a point along the normals of an even face and the next. */
static inline Lanes reach_along(FaceTable faces, size_t face, VecPair point) {
    return face_cells(faces, FACE_X, face) * point.x + face_cells(faces, FACE_Y, face) * point.y;
}

/* From a face to a corner that is `height` above its line. */
static inline KernelContact contact_at_height(FaceTable faces, size_t face, Lanes corner, double height) {
    Lanes normal = face_normal(faces, face);
    double along = normal[0] * corner[1] - normal[1] * corner[0];
    double on_face = min2(max2(along, face_cell(faces, FACE_FROM, face)), face_cell(faces, FACE_TO, face));
    return contact_over_face(normal, height, along - on_face);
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

/* From a polygon to a disc, in the polygon's frame; false in a tie. If the count of rows is a constant, the
 * heights stay in registers. */
__attribute__((always_inline)) static inline bool
faces_meet_disc(FaceTable faces, Lanes centre, double radius, double band, KernelContact *contact) {
    Lanes heights[KERNEL_MAX_CORNERS / 2];
    INVARIANT(faces.rows >= FEWEST_FACES);
#pragma GCC unroll 4
    for (size_t i = 0; i < faces.rows; i += 2)
        heights[i / 2] = reach_along(faces, i, vec_pair_of(centre)) - face_cells(faces, FACE_LEVEL, i);
    PREFETCH(&faces.cells[FACE_FROM * faces.rows]); /* for when the face is known */
    PREFETCH(&faces.cells[FACE_TO * faces.rows]);
    Argmax highest = argmax_of(heights, faces.rows / 2, band);
    if (__builtin_expect(argmax_ties(highest), false))
        return false;
    *contact = contact_at_height(faces, argmax_first(highest), centre, highest.best[0]);
    contact->point = centre - contact->gap * contact->normal;
    contact->gap -= radius;
    return true;
}

#endif
