/* A point or a circle, as B, against a capsule, a segment or a rect: the centre is clamped to the core, in
 * the core's own axes. */
#include "kernel/kernel.h"

bool obb_disc_still(const Shape *a, const Shape *b, collide_fields wanted, double band,
                    collide_result *result) {
    Core core = core_of(a);
    Lanes centre = lanes_load(&b->as.capsule.from), local = lanes_unturn(centre - core.centre, core.axis);
    Lanes heights = lanes_abs(local) - core.half;
    Argmax faces = argmax_of(&heights, 1, band);
    size_t face = argmax_first(faces);
    if ((argmax_ties(faces) || fabs(local[face]) <= band) && heights[face] <= band)
        return false;

    const Lanes axes[] = {core.axis, lanes_left(core.axis)};
    Lanes side = lanes_both(local[face]),
          excess = lanes_left(lanes_flip(lanes_excess(local, core.half), side));
    KernelContact contact = contact_over_face(lanes_flip(axes[face], side), heights[face], -excess[face]);
    contact.point = centre + (core_radius(a) - contact.gap) * contact.normal;
    contact.gap -= core_radius(a) + b->as.capsule.radius;
    return report_contact(contact, wanted, band, result);
}
