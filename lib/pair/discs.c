/* A point or a circle, as B, against a convex shape. Ties are declined, so A and B may be swapped. */
#include "pair/kernel.h"

bool discs_still(const Shape *a, const Shape *b, collide_fields wanted, double band, collide_result *result) {
    const Stick *first = &a->as.stick, *second = &b->as.stick;
    Vec offset = vec_sub(second->from, first->from);
    double length = vec_length(offset);
    Contact contact = {.gap = length - (first->radius + second->radius), .normal = {1, 0}};
    if (length > TIE_SHARE * band)
        contact.normal = vec(offset.x / length, offset.y / length);
    contact.point = vec_step(first->from, contact.normal, first->radius);
    return report_contact(contact, wanted, band, result);
}

bool frame_disc_still(const Shape *a, const Shape *b, collide_fields wanted, double band,
                      collide_result *result) {
    Frame frame = core_frame(a);
    const Stick *disc = &b->as.stick;
    Vec local = vec_unturn(vec_sub(disc->from, frame.centre), frame.axis);
    const double offsets[] = {local.x, local.y};
    const double heights[] = {fabs(local.x) - frame.half.x, fabs(local.y) - frame.half.y};
    const Vec axes[] = {frame.axis, vec_left(frame.axis)};
    int face = heights[1] > heights[0];
    if (heights[face] <= band && min2(fabs(heights[0] - heights[1]), fabs(offsets[face])) <= band)
        return false;

    Vec normal = vec_scale(axes[face], copysign(1, offsets[face]));
    double along = vec_cross(normal, axes[!face]) * offsets[!face];
    Contact cores = contact_over_face(normal, heights[face], copysign(max2(heights[!face], 0), along));
    return report_contact(contact_rounded(cores, disc->from, core_radius(a), disc->radius), wanted, band,
                          result);
}

bool ring_disc_still(const Shape *a, const Shape *b, collide_fields wanted, double band,
                     collide_result *result) {
    const Path *ring = &a->as.path;
    Vec centre = b->as.stick.from;
    double radius = b->as.stick.radius;
    double height = -INFINITY, runner_up = -INFINITY;
    size_t face = 0;
    for (size_t i = 0; i < ring->count; i++) {
        double above = vec_cross(vec_sub(centre, ring->points[i]), ring->directions[i]);
        face = above > height ? i : face;
        runner_up = max2(runner_up, min2(above, height));
        height = max2(height, above);
    }
    if (height - runner_up <= band)
        return false;

    Vec direction = ring->directions[face];
    double excess = min2(vec_dot(vec_sub(centre, ring->points[face]), direction), 0) +
                    max2(vec_dot(vec_sub(centre, ring->points[face + 1]), direction), 0);
    Contact cores = contact_over_face(vec_right(direction), height, excess);
    return report_contact(contact_rounded(cores, centre, 0, radius), wanted, band, result);
}
