/* Two points or circles. This kernel is inline because a call to it would cost as much as its work. */
#ifndef COLLIDE_KERNEL_DISCS_H
#define COLLIDE_KERNEL_DISCS_H

#include "kernel/kernel.h"

static inline bool discs_still(const Shape *a, const Shape *b, collide_fields wanted, double band,
                               collide_result *result) {
    const Capsule *first = &a->as.capsule, *second = &b->as.capsule;
    Lanes centre = lanes_load(&first->from), offset = lanes_load(&second->from) - centre;
    double length = lanes_length(offset);
    Lanes normal = __builtin_expect(length > TIE_SHARE * band, true) ? offset / length : (Lanes){1, 0};
    KernelContact contact = {normal, centre + first->radius * normal,
                             length - (first->radius + second->radius)};
    return report_contact(contact, wanted, band, result);
}

#endif
