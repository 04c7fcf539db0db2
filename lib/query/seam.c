#include "query/seam.h"

#include "query/query.h"

static bool is_inside_any(const Shape *const *obstacles, size_t count, Vec point, Work *work) {
    Shape probe = shape_of_stick(point, point, 0);
    for (size_t i = 0; i < count && work_spend(work, 1); i++) {
        if (!box_near(obstacles[i]->bounds, probe.bounds, 0))
            continue;
        collide_result result;
        work_fail(work, query_still(obstacles[i], &probe, 0, &result));
        if (work_ok(work) && result.relation == COLLIDE_OVERLAP)
            return true;
    }
    return false;
}

/* The probes lie far enough ahead to be behind a slanted surface too. */
bool seam_lies_ahead(const Shape *const *obstacles, size_t count, Vec point, Vec move, double band,
                     Work *work) {
    Vec along = vec_unit(move), aside = vec_scale(vec_left(along), 4 * band);
    Vec ahead = vec_step(point, along, 1024 * band);
    return is_inside_any(obstacles, count, vec_add(ahead, aside), work) &&
           is_inside_any(obstacles, count, vec_sub(ahead, aside), work);
}
