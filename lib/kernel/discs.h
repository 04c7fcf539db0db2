/* Two points or circles. This kernel is inline because a call to it would cost as much as its work. */
#ifndef COLLIDE_KERNEL_DISCS_H
#define COLLIDE_KERNEL_DISCS_H

#include "kernel/kernel.h"

/* False if the centres are no further apart than `least`, and the normal is then +x. */
static inline bool discs_meet(const Shape *a, const Shape *b, double least, KernelContact *contact) {
    const Capsule *first = &a->as.capsule, *second = &b->as.capsule;
    Lanes centre = lanes_load(&first->from), offset = lanes_load(&second->from) - centre;
    double length = lanes_length(offset);
    bool has_normal = __builtin_expect(length > least, true);
    contact->normal = has_normal ? offset / length : (Lanes){1, 0};
    contact->point = centre + first->radius * contact->normal;
    contact->gap = length - (first->radius + second->radius);
    return has_normal;
}

static inline bool discs_still(const Shape *a, const Shape *b, collide_fields wanted, double band,
                               collide_result *result) {
    KernelContact contact;
    discs_meet(a, b, TIE_SHARE * band, &contact);
    return report_contact(contact, wanted, band, result);
}

#endif
