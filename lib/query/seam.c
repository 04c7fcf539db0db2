#include "query/seam.h"

#include "query/query.h"

bool seam_admits(const Shape *mover, Vec move, double band, Vec *tip) {
    if ((mover->form != FORM_POINT && mover->form != FORM_SEGMENT) || vec_equal(move, vec(0, 0)))
        return false;
    const Capsule *capsule = &mover->as.capsule;
    Vec span = vec_sub(capsule->to, capsule->from);
    *tip = vec_dot(span, move) > 0 ? capsule->to : capsule->from;
    return mover->form == FORM_POINT ||
           (motion_is_linear(mover) && fabs(vec_cross(span, vec_unit(move))) <= SAME_PLACE_BANDS * band);
}

static bool overlaps_any(const Shape *const *obstacles, size_t count, Vec from, Vec to, Budget *budget) {
    Shape probe = shape_of_capsule(from, to, 0);
    for (size_t i = 0; i < count && budget_spend(budget, 1); i++) {
        if (!aabb_near(obstacles[i]->bounds, probe.bounds, 0))
            continue;
        collide_result result;
        budget_fail(budget, query_still(obstacles[i], &probe, 0, &result));
        if (budget_ok(budget) && result.relation == COLLIDE_OVERLAP)
            return true;
    }
    return false;
}

/* The probes reach far enough to get behind a slanted surface too. */
bool seam_lies_ahead(const Shape *const *obstacles, size_t count, Vec point, Vec move, bool starts_there,
                     double band, Budget *budget) {
    Vec along = vec_unit(move), aside = vec_scale(vec_left(along), 4 * band);
    Vec to = vec_step(point, along, 1024 * band),
        from = starts_there ? to : vec_step(point, along, -1024 * band);
    return overlaps_any(obstacles, count, vec_add(from, aside), vec_add(to, aside), budget) &&
           overlaps_any(obstacles, count, vec_sub(from, aside), vec_sub(to, aside), budget);
}
