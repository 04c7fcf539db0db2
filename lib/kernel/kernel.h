/* The closed-form kernels, and the steps they share.
 *
 * A kernel sets `relation`, `fields` and the members they name, or returns false to decline the pair. It
 * may set members that were not asked for: a store costs less than a branch. */
#ifndef COLLIDE_KERNEL_KERNEL_H
#define COLLIDE_KERNEL_KERNEL_H

#include "math/fields.h"
#include "math/simd.h"
#include "shape/shape.h"

typedef bool Kernel(const Shape *a, const Shape *b, collide_fields wanted, double band,
                    collide_result *result);

/* The pair at t = 0. They give normal, depth, point, distance, and the rect of a touch. */
Kernel obb_disc_still, convex_disc_still, convex_obb_still, aabbs_still, obbs_still, convexes_still,
    hulls_still, ellipses_still;

/* The same for the relation alone. */
Kernel outline_point_still;

/* A pair known to overlap. They give the rect and, where they can, the area. */
Kernel aabbs_region, hulls_region, ellipses_region;

/* A straight move, and the last a spin too. For a start in overlap they only set `start`. */
Kernel obbs_sweep, hulls_sweep, hulls_spin;

typedef struct KernelContact {
    Lanes normal; /* from A toward B */
    Lanes point;  /* on A; the middle of a shared face */
    double gap;   /* negative in overlap */
} KernelContact;

static inline collide_relation relation_of_gap(double gap, double band) {
    return (collide_relation)((gap <= band) + (gap < -band));
}

/* Two formulas may round to different sides of the band's edge. So near it only the general path decides, and
 * a kernel declines, whatever fields are asked for. */
static inline bool gap_is_at_edge(double gap, double band) {
    return __builtin_expect(fabs(gap) <= CLEAR_BANDS * band, false) && fabs(gap) > band / CLEAR_BANDS;
}

static inline bool report_gap(double gap, collide_fields wanted, double band, collide_result *result) {
    static const collide_fields applying[] = {COLLIDE_FIELD_DISTANCE, FIELDS_OF_STILL_HIT,
                                              FIELDS_OF_STILL_HIT};
    static const double depth_per_gap[] = {0, 0, 1};
    collide_relation relation = relation_of_gap(gap, band);
    result->relation = relation;
    result->fields = wanted & applying[relation];
    result->distance = gap;
    result->depth = fabs(gap) * depth_per_gap[relation];
    return !gap_is_at_edge(gap, band);
}

/* The rect is that of a touch at one point. */
static inline bool report_contact(KernelContact contact, collide_fields wanted, double band,
                                  collide_result *result) {
    lanes_store(&result->normal, contact.normal);
    lanes_store(&result->point, contact.point);
    result->rect = (collide_rect){contact.point[0], contact.point[1], 0, 0};
    return report_gap(contact.gap, wanted, band, result);
}

/* Whether a lower bound on the gap already answers all that was asked. */
static inline bool gap_settles(double least_gap, collide_fields wanted, double band) {
    return !(wanted & COLLIDE_FIELD_DISTANCE) && least_gap > CLEAR_BANDS * band;
}

/* The same of the gap between the bounds. Whether there is one is a coin toss to the branch predictor, so
 * that is asked in the fewest steps, and not at all if the distance is wanted. */
static inline bool bounds_settle(const Shape *a, const Shape *b, collide_fields wanted, double band) {
    Lanes min_a = lanes_load(&a->bounds.min), max_a = lanes_load(&a->bounds.max);
    Lanes min_b = lanes_load(&b->bounds.min), max_b = lanes_load(&b->bounds.max);
    return !(wanted & COLLIDE_FIELD_DISTANCE) && any_lane_below(max_a, min_b, max_b, min_a) &&
           gap_settles(lanes_larger(lanes_max(min_b - max_a, min_a - max_b))[0], wanted, band);
}

static inline bool report_apart(collide_result *result) {
    result->relation = COLLIDE_APART;
    result->fields = 0;
    return true;
}

/* A sweep that meets nothing. */
static inline bool report_miss(collide_fields wanted, collide_result *result) {
    result->relation = result->start = COLLIDE_APART;
    result->fields = wanted & COLLIDE_FIELD_START;
    return true;
}

/* A sweep whose `relation` and `start` are set, and whose contact is at time t, as A sees it. Past a convex
 * shape one projection of the remaining move is the whole slide. */
static inline bool report_impact(const Shape *a, const Shape *b, double t, KernelContact contact,
                                 collide_fields wanted, collide_result *result) {
    Lanes move = lanes_load(&b->move) - lanes_load(&a->move);
    double stopped = result->relation == COLLIDE_OVERLAP ? 1 - t : 0;
    result->t = t;
    lanes_store(&result->normal, contact.normal);
    lanes_store(&result->point, contact.point + t * lanes_load(&a->move));
    lanes_store(&result->slide, move - stopped * lanes_sum(move * contact.normal) * contact.normal);
    result->fields = wanted & (FIELDS_OF_STOP | COLLIDE_FIELD_SLIDE);
    return true;
}

/* The gap and the normal from a face to a corner that is `height` above its line and `excess` past its end,
 * leftward. The face that parts two convex cores best always holds their nearest point, so this serves for
 * corner against corner too. A corner below the line must have no excess. */
static inline KernelContact contact_over_face(Lanes normal, double height, double excess) {
    /* The floor is not zero, so that a sunken corner gets the face's normal. */
    double rise = max_unbranched(height, TINY_LENGTH);
    double length = sqrt(rise * rise + excess * excess);
    return (KernelContact){.normal = (rise * normal + excess * lanes_left(normal)) / length,
                           .gap = length + (height - rise)};
}

static inline double core_radius(const Shape *shape) {
    if (shape_has_capsule(shape))
        return shape->as.capsule.radius;
    return shape->form == FORM_ROUNDED ? shape->as.poly.core->radius : 0;
}

/* Whether the separating axis test's gap is too near the band to give the relation: past the end of a face,
 * the true distance is larger. */
static inline bool gap_is_marginal(double gap, double band) {
    return __builtin_expect(fabs(gap) <= CLEAR_BANDS * band, false);
}

/* An Obb in lanes. That of a capsule has no height. */
typedef struct Core {
    Lanes centre, axis, half;
} Core;

static inline Core core_of(const Shape *shape) {
    const Obb *obb = &shape->as.obb;
    const Capsule *capsule = &shape->as.capsule;
    if (!shape_has_capsule(shape))
        return (Core){lanes_load(&obb->centre), lanes_load(&obb->axis), lanes_load(&obb->half)};
    return (Core){(lanes_load(&capsule->from) + lanes_load(&capsule->to)) / 2,
                  lanes_load(&capsule->direction), (Lanes){capsule->length / 2, 0}};
}

#endif
