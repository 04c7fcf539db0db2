/* The separating axis test (SAT) for a convex polygon against a disc or another convex polygon, two faces at
 * a time. Ties are declined. */
#include "kernel/kernel.h"

#include <float.h>

/* Two vectors side by side. */
typedef struct VecPair {
    Lanes x, y;
} VecPair;

static inline VecPair vec_pair_at(const Vec *items, size_t first, size_t second) {
    return (VecPair){{items[first].x, items[second].x}, {items[first].y, items[second].y}};
}

static inline VecPair vec_pair_of(Lanes both) {
    return (VecPair){lanes_firsts(both, both), lanes_seconds(both, both)};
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

static inline Lanes lanes_of(const double both[2]) {
    return (Lanes){both[0], both[1]};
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

bool convex_disc_still(const Shape *a, const Shape *b, collide_fields wanted, double band,
                       collide_result *result) {
    if (gap_settles(gap_of_bounds(a, b), wanted, band))
        return report_apart(result);
    const Poly *ring = &a->as.poly;
    if (ring->count > KERNEL_MAX_CORNERS)
        return outline_point_still(a, b, wanted, band, result);
    Lanes centre = lanes_load(&b->as.capsule.from);
    TopTwo top = top_two_start();
    size_t face = 0;
    for (const FacePair *faces = ring->faces; faces < ring->faces + (ring->count + 1) / 2; faces++)
        top_two_add(&top, reach_along(faces, vec_pair_of(centre)) - lanes_of(faces->level));

    if (!top_two_winner(&top, band, &face))
        return false;
    KernelContact contact = contact_over_edge(ring, face, centre);
    contact.point = centre - contact.gap * contact.normal;
    contact.gap -= b->as.capsule.radius;
    return report_contact(contact, wanted, band, result);
}

/* Enters, for each face of a ring, the height of the other ring's lowest corner over it. */
__attribute__((always_inline)) static inline void rank_faces(TopTwo *top, const Poly *ring,
                                                             const Poly *other) {
    for (const FacePair *faces = ring->faces; faces < ring->faces + (ring->count + 1) / 2; faces += 2) {
        Lanes near_low = lanes_both(INFINITY), far_low = near_low;
        for (size_t j = 0; j < other->count; j++) {
            VecPair corner = vec_pair_of(lanes_load(&other->points[j]));
            near_low = lanes_min(near_low, reach_along(&faces[0], corner));
            far_low = lanes_min(far_low, reach_along(&faces[1], corner));
        }
        top_two_add(top, near_low - lanes_of(faces[0].level));
        top_two_add(top, far_low - lanes_of(faces[1].level));
    }
}

/* The corner that lies furthest to the left of a direction. */
static inline bool deepest_corner(const Poly *ring, Lanes direction, double band, size_t *corner) {
    TopTwo top = top_two_start();
    size_t i = 0;
    for (; i + 1 < ring->count; i += 2)
        top_two_add(&top, vec_pair_cross(vec_pair_of(direction), vec_pair_at(ring->points, i, i + 1)));
    if (i < ring->count)
        top_two_add(&top,
                    vec_pair_cross(vec_pair_of(direction), vec_pair_at(ring->points, i, i)) - second_absent);
    return top_two_winner(&top, band, corner);
}

bool convexes_still(const Shape *a, const Shape *b, collide_fields wanted, double band,
                    collide_result *result) {
    if (gap_settles(gap_of_bounds(a, b), wanted, band))
        return report_apart(result);
    const Poly *rings[] = {&a->as.poly, &b->as.poly};
    if (rings[0]->count > KERNEL_MAX_CORNERS || rings[1]->count > KERNEL_MAX_CORNERS)
        return false;
    TopTwo top = top_two_start();
    rank_faces(&top, rings[0], rings[1]);
    top.places = top_two_start().places + KERNEL_MAX_CORNERS;
    rank_faces(&top, rings[1], rings[0]);
    size_t place = 0, deepest = 0;
    if (!top_two_winner(&top, band, &place))
        return false;
    size_t owner = place / KERNEL_MAX_CORNERS, face = place % KERNEL_MAX_CORNERS;
    const Poly *faced = rings[owner], *cornered = rings[!owner];
    Lanes direction = lanes_load(&faced->directions[face]);
    if (!deepest_corner(cornered, direction, band, &deepest))
        return false;

    Lanes corner = lanes_load(&cornered->points[deepest]);
    double height = -lanes_unturn(corner - lanes_load(&faced->points[face]), direction)[1];
    KernelContact contact = {.normal = -lanes_left(direction), .gap = height};
    if (wanted & COLLIDE_FIELD_DISTANCE)
        contact = contact_over_edge(faced, face, corner);
    else if (gap_is_marginal(height, band))
        contact.gap = contact_over_edge(faced, face, corner).gap;
    static const double toward_b[] = {1, -1}, corner_is_of_b[] = {1, 0};
    contact.normal *= toward_b[owner];
    contact.point = corner - contact.gap * corner_is_of_b[owner] * contact.normal;
    return report_contact(contact, wanted, band, result);
}
