#include "spec/finish.h"

#include "shape/outline_builder.h"
#include "spec/check.h"
#include "spec/placing.h"

collide_status refuse_overlay(const Budget *budget, const OverlayFault *fault, const char *key,
                              collide_error *error) {
    if (budget->status == COLLIDE_OUT_OF_BUDGET)
        return reject(error, budget->status, key,
                      "has too many edges or crossings to be joined within the work budget");
    if (fault->kind == FAULT_NONE)
        return reject(error, budget->status, key, "%s", collide_status_text(budget->status));
    const Vec *edge = fault->edges[0];
    return reject(
        error, budget->status, key,
        "cannot be joined into one outline: near the edge from %.15g,%.15g to %.15g,%.15g, too many "
        "edges lie within rounding of each other",
        edge[0].x, edge[0].y, edge[1].x, edge[1].y);
}

collide_status place_outline(const collide_spec *spec, Outline *outline, Shape *shape, collide_error *error) {
    Aabb bounds = outline_bounds(outline, pose_still());
    Placing placing = placing_of(spec, aabb_centre(bounds));
    if (placing.turns) {
        Outline *turned =
            outline_turned(outline, pose_about(placing.pivot, placing.turn), aabb_max_abs(bounds));
        free(outline);
        outline = turned;
    }
    if (!outline)
        return reject_no_memory(error);
    *shape = shape_of_outline(outline);
    shape->pivot = placing.pivot;
    return COLLIDE_OK;
}

collide_status deliver_shape(const collide_spec *spec, Shape *built, collide_shape **shape,
                             collide_error *error) {
    built->on_heap = !shape_has_poly(built);
    *shape = built->on_heap ? malloc(sizeof *built) : &outline_home(built->as.poly.outline)->shape;
    if (!*shape)
        return reject_no_memory(error);
    shape_give_motion(built, spec->move, spec->spin, spec->has_motion);
    **shape = *built;
    return COLLIDE_OK;
}
