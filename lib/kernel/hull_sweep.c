/* Time of impact of two convex straight or circular shapes, by the separating axis test along a linear move.
 *
 * The moves of B at which the two meet form a convex set, the Minkowski difference, and the sweep is a
 * segment. So the sweep's relation is that of a segment to a convex set, which also tells a pass through a
 * thin wall from a touch. */
#include "kernel/hull.h"

typedef struct HullSweep {
    Hulls hulls;
    SatAxes axes;
    Vec move;
    double radii, band;
    bool polygons; /* neither has a radius or the made-up faces at a capsule's ends */
} HullSweep;

/* The least gap along an axis during the move. */
static double gap_along(const HullSweep *sweep, Vec axis) {
    return min2(vec_dot(axis, sweep->move), 0) - hull_reach(&sweep->hulls.a, axis) -
           hull_reach(&sweep->hulls.b, vec_neg(axis)) - sweep->radii;
}

/* The widest gap that one axis keeps throughout. The best axis is a face's, or is square to the move, or
 * joins two round corners at one end of it. */
static double swept_gap(const HullSweep *sweep, const HullContact *start) {
    const SatAxes *axes = &sweep->axes;
    double gap = -INFINITY;
    for (size_t i = 0; i < axes->count; i++)
        gap = max2(gap, axes->gaps[i] + min2(vec_dot(axes->normals[i], sweep->move), 0) - sweep->radii);
    if (gap > CLEAR_BANDS * sweep->band)
        return gap;
    Vec across = vec_left(vec_unit(sweep->move));
    gap = max2(gap, max2(gap_along(sweep, across), gap_along(sweep, vec_neg(across))));
    if (gap > CLEAR_BANDS * sweep->band || sweep->radii == 0)
        return gap;
    HullContact end = hulls_contact(&sweep->hulls, axes, sweep->move, sweep->band);
    return max2(gap, max2(gap_along(sweep, start->normal), gap_along(sweep, end.normal)));
}

/* When B has passed the line of every face that it nears. A face that it only slides along does not count. */
static double time_of_entry(const HullSweep *sweep) {
    const SatAxes *axes = &sweep->axes;
    double t = 0;
    for (size_t i = 0; i < axes->count; i++) {
        double closing = -vec_dot(axes->normals[i], sweep->move);
        if (closing > sweep->band)
            t = max2(t, (axes->gaps[i] - sweep->radii) / closing);
    }
    return min2(t, 1);
}

/* Beside a round corner the faces' lines are passed early. Goes on from there to the corner's circle; false
 * if that is only grazed, where the time is too sensitive for this formula. */
static bool reach_round_corner(const HullSweep *sweep, double *t, HullContact *contact) {
    Vec heading = vec_unit(sweep->move);
    Vec local = vec_unturn(vec_scale(contact->normal, contact->gap + sweep->radii), heading);
    double inset = sweep->radii - fabs(local.y);
    if (inset <= sweep->band || local.x >= 0)
        return false;
    double short_of_centre = sqrt(inset * (sweep->radii + fabs(local.y)));
    Vec normal = vec_turn(vec(-short_of_centre / sweep->radii, local.y / sweep->radii), heading);
    *t = clamp(*t + (-local.x - short_of_centre) / vec_length(sweep->move), 0, 1);
    contact->point = vec_step(contact->point, vec_sub(normal, contact->normal), sweep->hulls.a.radius);
    contact->normal = normal;
    return true;
}

static bool find_impact(const HullSweep *sweep, double *t, HullContact *contact) {
    *t = time_of_entry(sweep);
    *contact = hulls_contact(&sweep->hulls, &sweep->axes, vec_scale(sweep->move, *t), sweep->band);
    if (contact->gap > sweep->band)
        return reach_round_corner(sweep, t, contact);
    return contact->gap >= -sweep->band && !gap_is_at_edge(contact->gap, sweep->band);
}

/* Whether B runs along the line of exactly one face, whose normal the contact then takes. */
static bool take_face_beside(const HullSweep *sweep, HullContact *contact) {
    const SatAxes *axes = &sweep->axes;
    size_t found = 0;
    for (size_t i = 0; i < sweep->hulls.a.count + sweep->hulls.b.count; i++) {
        Vec normal = axes->normals[i];
        double drift = fabs(axes->gaps[i] - sweep->radii) + fabs(vec_dot(normal, sweep->move));
        if (drift <= sweep->band && (found == 0 || vec_dot(normal, contact->normal) < 0)) {
            contact->normal = normal;
            found++;
        }
    }
    return found == 1;
}

/* The still normal serves only for a touch that B starts in. False if no face decides. */
static bool settle_normal(const HullSweep *sweep, double t, const collide_result *result,
                          HullContact *contact) {
    bool touches = result->relation == COLLIDE_TOUCH;
    if (touches && result->start == COLLIDE_TOUCH)
        return !contact_is_blurred(contact, sweep->band);
    if (contact_is_cornered(contact, sweep->band)) /* as when a box slides onto the next tile */
        return touches && sweep->polygons &&
               (1 - t) * vec_length(sweep->move) > SAME_PLACE_BANDS * sweep->band &&
               take_face_beside(sweep, contact);
    /* A thin pair has two normals: take the one that B comes from. */
    if (vec_dot(contact->normal, sweep->move) > sweep->band)
        contact->normal = vec_neg(contact->normal);
    return true;
}

bool hulls_sweep(const Shape *a, const Shape *b, collide_fields wanted, double band, collide_result *result) {
    HullSweep sweep;
    sweep.move = vec_sub(b->move, a->move);
    sweep.band = band;
    sweep.polygons = !shape_has_capsule(a) && !shape_has_capsule(b) && core_radius(a) + core_radius(b) == 0;
    if (!aabb_near(a->bounds, aabb_swept(b->bounds, sweep.move), CLEAR_BANDS * band))
        return report_miss(wanted, result);
    if (!hulls_init(&sweep.hulls, a, b))
        return false;
    hulls_find_axes(&sweep.hulls, &sweep.axes);
    Blow blow = hulls_blow(&sweep.hulls, &sweep.axes, sweep.move, band);
    if (blow.outcome == BLOW_MISSES)
        return report_miss(wanted, result);
    if (blow.outcome == BLOW_STRIKES) {
        result->start = COLLIDE_APART;
        result->relation = COLLIDE_OVERLAP;
        KernelContact struck = {lanes_load(&blow.normal),
                                lanes_load(&blow.point) + lanes_load(&sweep.hulls.origin), 0};
        return report_impact(a, b, blow.t, struck, wanted, result);
    }

    sweep.radii = sweep.hulls.a.radius + sweep.hulls.b.radius;
    HullContact contact = hulls_contact(&sweep.hulls, &sweep.axes, vec(0, 0), band);
    result->start = relation_of_gap(contact.gap, band);
    if (gap_is_at_edge(contact.gap, band))
        return false;
    if (result->start == COLLIDE_OVERLAP)
        return true;
    double least = min2(swept_gap(&sweep, &contact), contact.gap);
    /* The general path looks at the middle of a stretch of the move, where a dent may be half as deep. */
    if (gap_is_at_edge(least, band) || (least < 0 && gap_is_at_edge(least / 2, band)))
        return false;
    result->relation = relation_of_gap(least, band);
    if (result->relation == COLLIDE_APART)
        return report_miss(wanted, result);

    double t = 0;
    if (result->start == COLLIDE_APART && !find_impact(&sweep, &t, &contact))
        return false;
    if (wanted & (FIELDS_OF_CONTACT | COLLIDE_FIELD_SLIDE) && !settle_normal(&sweep, t, result, &contact))
        return false;
    return report_impact(a, b, t, kernel_contact_of(&contact), wanted, result);
}
