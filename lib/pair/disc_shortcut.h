/* The shortest way through collide_test: a still point or circle, as B, against another or against a small
 * convex polygon. These take a few dozen instructions, so each step around the kernel would show. It calls
 * the same kernels as the route does, and declines a touch, a tie and any other pair. */
#ifndef COLLIDE_PAIR_DISC_SHORTCUT_H
#define COLLIDE_PAIR_DISC_SHORTCUT_H

#include "kernel/convex.h"
#include "kernel/discs.h"

#include <string.h>

/* `form` and `moves` as one word, so that one instruction tests both. */
static inline uint16_t form_and_motion(const Shape *shape) {
    _Static_assert(offsetof(Shape, moves) - offsetof(Shape, form) == 1, "they fill two bytes");
    uint16_t word;
    memcpy(&word, (const char *)shape + offsetof(Shape, form), sizeof word);
    return word;
}

static inline bool is_still_disc(const Shape *shape) {
    _Static_assert(FORM_POINT == 0 && FORM_CIRCLE == 1, "one bit tells the two apart");
    static const Shape circle = {.form = FORM_CIRCLE};
    return !(form_and_motion(shape) & ~form_and_motion(&circle));
}

/* No placed shape is at home, and nor is a copy. */
static inline bool is_still_small_convex_at_home(const Shape *shape) {
    static const Shape convex = {.form = FORM_CONVEX};
    return form_and_motion(shape) == form_and_motion(&convex) && shape->as.poly.count <= FEWEST_FACES &&
           (uintptr_t)shape->as.poly.faces == (uintptr_t)shape + offsetof(Home, faces);
}

/* Clear of the band, the sign of the gap is the verdict, whether or not the query is strict. */
static inline bool report_unless_touch(KernelContact contact, collide_fields wanted, double band,
                                       collide_result *result) {
    static const collide_fields applying[] = {COLLIDE_FIELD_DISTANCE, FIELDS_OF_STILL_HIT};
    double size = fabs(contact.gap);
    if (__builtin_expect(!(size > CLEAR_BANDS * band), false))
        return false;
    unsigned overlaps = signbit(contact.gap) != 0;
    lanes_store(&result->normal, contact.normal);
    lanes_store(&result->point, contact.point);
    result->depth = result->distance = size;
    result->hit = overlaps;
    result->relation = overlaps * COLLIDE_OVERLAP;
    result->fields = wanted & applying[overlaps];
    return true;
}

/* Sets `hit` too. The rect must not be wanted. */
__attribute__((always_inline)) static inline bool
disc_shortcut(const Shape *a, const Shape *b, collide_fields wanted, collide_result *result) {
    if (__builtin_expect(!is_still_disc(b), false))
        return false;
    result->scale = pair_scale(a, b);
    double band = COLLIDE_BAND * result->scale;
    KernelContact contact;
    if (__builtin_expect(is_still_disc(a), true))
        return discs_meet(a, b, band, &contact) && report_unless_touch(contact, wanted, band, result);
    if (!is_still_small_convex_at_home(a))
        return false;
    if (bounds_settle(a, b, wanted, band)) {
        result->hit = false;
        return report_apart(result);
    }
    FaceTable faces = {((const Home *)a)->faces, FEWEST_FACES};
    return faces_meet_disc(faces, lanes_load(&b->as.capsule.from), b->as.capsule.radius, band, &contact) &&
           report_unless_touch(contact, wanted, band, result);
}

#endif
