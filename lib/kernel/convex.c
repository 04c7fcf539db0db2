/* The separating axis test (SAT) for a convex polygon against a disc, a box or another convex polygon, two
 * faces at a time. Ties are declined. */
#include "kernel/convex.h"

#include <float.h>

static inline VecPair vec_pair_at(const Vec *items, size_t first, size_t second) {
    return (VecPair){{items[first].x, items[second].x}, {items[first].y, items[second].y}};
}

static inline Lanes vec_pair_cross(VecPair a, VecPair b) {
    return a.x * b.y - a.y * b.x;
}

/* The two largest of a run of values. Each value carries its place in its last six bits, which moves it by
 * a small share of the band and spares a second pass to find the winner. */
typedef struct TopTwo {
    Lanes best, runner_up;
    LaneBits places;
} TopTwo;

enum {
    PLACE_BITS = 2 * KERNEL_MAX_CORNERS - 1
};

/* Subtracted from a lane that lies past the end of a ring. */
#define ABSENT 1e300
static const Lanes second_absent = {0, ABSENT};

static inline TopTwo top_two_start(void) {
    return (TopTwo){lanes_both(-INFINITY), lanes_both(-INFINITY), {0, 1}};
}

static inline void top_two_add(TopTwo *top, Lanes values) {
    Lanes marked = (Lanes)(((LaneBits)values & ~PLACE_BITS) | top->places);
    top->runner_up = lanes_max(top->runner_up, lanes_min(marked, top->best));
    top->best = lanes_max(top->best, marked);
    top->places += 2;
}

/* False in a tie, and for a zero: a caller that flushes tiny numbers would lose its place. */
static inline bool top_two_winner(const TopTwo *top, double band, size_t *place) {
    Lanes best = lanes_larger(top->best);
    Lanes runner_up = lanes_max(lanes_larger(top->runner_up), lanes_min(top->best, lanes_swap(top->best)));
    *place = (size_t)(((LaneBits)best)[0] & PLACE_BITS);
    return best[0] - runner_up[0] > band && fabs(best[0]) >= DBL_MIN;
}

bool convex_disc_still(const Shape *a, const Shape *b, collide_fields wanted, double band,
                       collide_result *result) {
    size_t count = a->as.poly.count;
    if (count > KERNEL_MAX_CORNERS)
        return outline_point_still(a, b, wanted, band, result);
    if (bounds_settle(a, b, wanted, band))
        return report_apart(result);
    FaceTable faces = faces_of(&a->as.poly);
    Lanes centre = point_to_frame(a, lanes_load(&b->as.capsule.from));
    double radius = b->as.capsule.radius;
    KernelContact contact;
    return (count <= FEWEST_FACES
                ? faces_meet_disc((FaceTable){faces.cells, FEWEST_FACES}, centre, radius, band, &contact)
                : faces_meet_disc(faces, centre, radius, band, &contact)) &&
           report_contact(contact_from_frame(a, contact), wanted, band, result);
}

static inline KernelContact contact_over_edge(FaceTable faces, size_t face, Lanes corner) {
    double reach = lanes_sum(face_normal(faces, face) * corner)[0];
    return contact_at_height(faces, face, corner, reach - face_cell(faces, FACE_LEVEL, face));
}

/* The corner that lies furthest to the left of a direction. */
static inline bool deepest_corner(const Vec *corners, size_t count, Lanes direction, double band,
                                  size_t *corner) {
    TopTwo top = top_two_start();
    size_t i = 0;
    for (; i + 1 < count; i += 2)
        top_two_add(&top, vec_pair_cross(vec_pair_of(direction), vec_pair_at(corners, i, i + 1)));
    if (i < count)
        top_two_add(&top, vec_pair_cross(vec_pair_of(direction), vec_pair_at(corners, i, i)) - second_absent);
    return top_two_winner(&top, band, corner);
}

/* Enters the gap over each face of a ring to a box, and then those over the box's sides: first the two that
 * face along its axes, and then the two that face against them. */
static inline void rank_ring_and_core(TopTwo *top, const Poly *ring, const Core *core) {
    VecPair centre = vec_pair_of(core->centre), along = vec_pair_of(core->half[0] * core->axis),
            across = vec_pair_of(core->half[1] * lanes_left(core->axis));
    FaceTable faces = faces_of(ring);
    for (size_t i = 0; i < ring->count; i += 2)
        top_two_add(top,
                    reach_along(faces, i, centre) - face_cells(faces, FACE_LEVEL, i) -
                        (lanes_abs(reach_along(faces, i, along)) + lanes_abs(reach_along(faces, i, across))));
    Lanes low = lanes_both(INFINITY), high = -low;
    for (size_t i = 0; i < ring->count; i++) {
        Lanes local = lanes_unturn(lanes_load(&ring->points[i]) - core->centre, core->axis);
        low = lanes_min(low, local);
        high = lanes_max(high, local);
    }
    top->places = top_two_start().places + KERNEL_MAX_CORNERS;
    top_two_add(top, low - core->half);
    top_two_add(top, -high - core->half);
}

/* From a face of the ring to a corner of the box. False if a side of the box lies flat on the face. */
static inline bool face_meets_core(const Poly *ring, size_t face, const Core *core, double band,
                                   KernelContact *contact) {
    Lanes facing = lanes_unturn(face_normal(faces_of(ring), face), core->axis);
    Lanes corner = core->centre - lanes_turn(lanes_flip(core->half, facing), core->axis);
    *contact = contact_over_edge(faces_of(ring), face, corner);
    contact->point = corner - contact->gap * contact->normal;
    Lanes rises = lanes_abs(facing) * core->half;
    return rises[0] > band && (rises[1] > band || core->half[1] == 0);
}

/* From a corner of the ring to a side of the box. */
static inline bool corner_meets_core(const Poly *ring, size_t side, const Core *core, double band,
                                     KernelContact *contact) {
    static const Lanes turns[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    Lanes outward = lanes_turn(turns[side], core->axis);
    size_t deepest = 0;
    if (!deepest_corner(ring->points, ring->count, lanes_left(outward), band, &deepest))
        return false;
    Lanes corner = lanes_load(&ring->points[deepest]), local = lanes_unturn(corner - core->centre, outward);
    *contact = contact_over_face(outward, local[0] - core->half[side % 2],
                                 lanes_excess(local, lanes_both(core->half[!(side % 2)]))[1]);
    contact->normal = -contact->normal;
    contact->point = corner;
    return true;
}

bool convex_obb_still(const Shape *a, const Shape *b, collide_fields wanted, double band,
                      collide_result *result) {
    if (bounds_settle(a, b, wanted, band))
        return report_apart(result);
    const Poly *ring = &a->as.poly;
    if (ring->count > KERNEL_MAX_CORNERS)
        return false;
    Core core = core_of(b);
    core.centre = point_to_frame(a, core.centre);
    core.axis = direction_to_frame(a, core.axis);
    TopTwo top = top_two_start();
    rank_ring_and_core(&top, ring, &core);
    size_t place = 0;
    KernelContact contact;
    if (!top_two_winner(&top, band, &place) ||
        !(place < KERNEL_MAX_CORNERS
              ? face_meets_core(ring, place, &core, band, &contact)
              : corner_meets_core(ring, place - KERNEL_MAX_CORNERS, &core, band, &contact)))
        return false;
    contact.gap -= core_radius(b);
    return report_contact(contact_from_frame(a, contact), wanted, band, result);
}

/* Enters, for each face of a ring, the height of the lowest of some corners over it. */
__attribute__((always_inline)) static inline void rank_faces(TopTwo *top, const Poly *ring,
                                                             const Vec *corners, size_t count) {
    FaceTable faces = faces_of(ring);
    for (size_t i = 0; i < ring->count; i += 4) {
        Lanes near_low = lanes_both(INFINITY), far_low = near_low;
        for (size_t j = 0; j < count; j++) {
            VecPair corner = vec_pair_of(lanes_load(&corners[j]));
            near_low = lanes_min(near_low, reach_along(faces, i, corner));
            far_low = lanes_min(far_low, reach_along(faces, i + 2, corner));
        }
        top_two_add(top, near_low - face_cells(faces, FACE_LEVEL, i));
        top_two_add(top, far_low - face_cells(faces, FACE_LEVEL, i + 2));
    }
}

static inline const Vec *corners_in_frame(const Poly *ring, const Poly *framing, Vec *corners) {
    Lanes back = lanes_load(&framing->pose.turn), turn = lanes_unturn(lanes_load(&ring->pose.turn), back);
    Lanes shift = lanes_unturn(lanes_load(&ring->pose.shift) - lanes_load(&framing->pose.shift), back);
    for (size_t i = 0; i < ring->count; i++)
        lanes_store(&corners[i], lanes_turn(lanes_load(&ring->points[i]), turn) + shift);
    return corners;
}

bool convexes_still(const Shape *a, const Shape *b, collide_fields wanted, double band,
                    collide_result *result) {
    if (bounds_settle(a, b, wanted, band))
        return report_apart(result);
    const Poly *rings[] = {&a->as.poly, &b->as.poly};
    if (rings[0]->count > KERNEL_MAX_CORNERS || rings[1]->count > KERNEL_MAX_CORNERS)
        return false;
    const Vec *corners[] = {rings[0]->points, rings[1]->points}; /* each in the other's frame */
    Vec moved[2][KERNEL_MAX_CORNERS];
    bool is_placed = a->is_placed | b->is_placed;
    for (size_t i = 0; is_placed && i < 2; i++)
        corners[i] = corners_in_frame(rings[i], rings[!i], moved[i]);
    TopTwo top = top_two_start();
    rank_faces(&top, rings[0], corners[1], rings[1]->count);
    top.places = top_two_start().places + KERNEL_MAX_CORNERS;
    rank_faces(&top, rings[1], corners[0], rings[0]->count);
    size_t place = 0, deepest = 0;
    if (!top_two_winner(&top, band, &place))
        return false;
    size_t owner = place / KERNEL_MAX_CORNERS, face = place % KERNEL_MAX_CORNERS;
    const Poly *faced = rings[owner];
    KernelContact contact = {.normal = face_normal(faces_of(faced), face)};
    if (!deepest_corner(corners[!owner], rings[!owner]->count, lanes_left(contact.normal), band, &deepest))
        return false;

    Lanes corner = lanes_load(&corners[!owner][deepest]);
    contact.gap = lanes_sum((corner - lanes_load(&faced->points[face])) * contact.normal)[0];
    if (wanted & COLLIDE_FIELD_DISTANCE)
        contact = contact_over_edge(faces_of(faced), face, corner);
    else if (gap_is_marginal(contact.gap, band))
        contact.gap = contact_over_edge(faces_of(faced), face, corner).gap;
    static const double toward_b[] = {1, -1}, corner_is_of_b[] = {1, 0};
    contact.normal *= toward_b[owner];
    contact.point = corner - contact.gap * corner_is_of_b[owner] * contact.normal;
    return report_contact(is_placed ? contact_from_frame(owner ? b : a, contact) : contact, wanted, band,
                          result);
}
