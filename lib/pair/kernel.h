/* The closed-form kernels, and the steps they share.
 *
 * A kernel sets `relation`, `fields` and the members they name, or returns false to decline the pair. It
 * may set members that were not asked for: a store costs less than a branch. */
#ifndef COLLIDE_PAIR_KERNEL_H
#define COLLIDE_PAIR_KERNEL_H

#include "shape/shape.h"

typedef bool Kernel(const Shape *a, const Shape *b, collide_fields wanted, double band,
                    collide_result *result);

/* The pair at t = 0. They give normal, depth, point, distance, and the rect of a touch. */
Kernel discs_still, frame_disc_still, ring_disc_still, uprights_still, frames_still, hulls_still,
    ellipses_still;

/* A pair known to overlap. They give the rect and, where they can, the area. */
Kernel uprights_region, hulls_region, ellipses_region;

/* A straight move. For a start in overlap they only set `start`. */
Kernel frames_sweep, hulls_sweep;

enum {
    FIELDS_OF_CONTACT = COLLIDE_FIELD_NORMAL | COLLIDE_FIELD_POINT,
    FIELDS_OF_STILL_HIT = FIELDS_OF_CONTACT | COLLIDE_FIELD_RECT | COLLIDE_FIELD_DEPTH,
    FIELDS_OF_AREA = COLLIDE_FIELD_AREA | COLLIDE_FIELD_IOU,
};

/* Depths closer than this share of the band are a tie. */
#define TIE_SHARE 0.25

typedef struct Contact {
    double gap;   /* negative in overlap */
    Vec normal;   /* from A toward B */
    Vec point;    /* on A; the middle of a shared face */
    double reach; /* half the length of that face */
} Contact;

static inline collide_relation relation_of_gap(double gap, double band) {
    return (collide_relation)((gap <= band) + (gap < -band));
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
    return true;
}

static inline bool report_contact(Contact contact, collide_fields wanted, double band,
                                  collide_result *result) {
    result->normal = contact.normal;
    result->point = contact.point;
    if (wanted & COLLIDE_FIELD_RECT) {
        Vec half = vec_scale(vec_left(contact.normal), contact.reach);
        result->rect = box_to_rect(box_of(vec_sub(contact.point, half), vec_add(contact.point, half)));
    }
    return report_gap(contact.gap, wanted, band, result);
}

/* Whether a lower bound on the gap already answers all that was asked. */
static inline bool gap_settles(double least_gap, collide_fields wanted, double band) {
    return !(wanted & COLLIDE_FIELD_DISTANCE) && least_gap > band;
}

/* A sweep that meets nothing. */
static inline bool report_miss(collide_fields wanted, collide_result *result) {
    result->relation = result->start = COLLIDE_APART;
    result->fields = wanted & COLLIDE_FIELD_START;
    return true;
}

/* A sweep whose `relation` and `start` are set, and whose contact is at time t, as A sees it. Past a convex
 * shape one projection of the remaining move is the whole slide. */
static inline bool report_impact(const Shape *a, const Shape *b, double t, Contact contact,
                                 collide_fields wanted, collide_result *result) {
    Vec move = vec_sub(b->move, a->move);
    double stopped = result->relation == COLLIDE_OVERLAP ? (1 - t) * vec_dot(move, contact.normal) : 0;
    result->t = t;
    result->normal = contact.normal;
    result->point = vec_step(contact.point, a->move, t);
    result->slide = vec_step(move, contact.normal, -stopped);
    result->fields =
        wanted & (COLLIDE_FIELD_START | COLLIDE_FIELD_T | FIELDS_OF_CONTACT | COLLIDE_FIELD_SLIDE);
    return true;
}

/* The gap and the normal from a face to a corner that is `height` above its line and `excess` past its end,
 * leftward. The face that parts two convex cores best always holds their nearest point, so this serves for
 * corner against corner too. A corner below the line must have no excess. */
static inline Contact contact_over_face(Vec normal, double height, double excess) {
    double above = max2(height, 1e-100); /* not zero, so that a sunken corner gets the face's normal */
    double length = sqrt(above * above + excess * excess);
    Vec lean = vec(above / length, excess / length);
    return (Contact){.gap = length + (height - above), .normal = vec_turn(normal, lean)};
}

/* The contact of A's face with a corner of B's core, once both cores have their radii. */
static inline Contact contact_rounded(Contact cores, Vec corner, double radius_a, double radius_b) {
    cores.point = vec_step(corner, cores.normal, radius_a - cores.gap);
    cores.gap -= radius_a + radius_b;
    return cores;
}

static inline bool shape_is_stick(const Shape *shape) {
    return shape->form <= FORM_CAPSULE;
}

static inline double core_radius(const Shape *shape) {
    return shape_is_stick(shape) ? shape->as.stick.radius : 0;
}

/* The core of a stick is a frame of no height. */
static inline Frame core_frame(const Shape *shape) {
    if (!shape_is_stick(shape))
        return shape->as.frame;
    const Stick *stick = &shape->as.stick;
    return (Frame){vec_mid(stick->from, stick->to), stick->direction, {stick->length / 2, 0}};
}

#endif
