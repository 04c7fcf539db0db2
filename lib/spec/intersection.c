/* collide_shape_new_intersection */
#include "overlay/boolean.h"
#include "spec/check.h"
#include "spec/finish.h"

static Outline *common_outline(const Shape *const shapes[2], Budget *budget, OverlayFault *fault) {
    double band = COLLIDE_BAND * aabb_scale(aabb_union(shapes[SIDE_A]->bounds, shapes[SIDE_B]->bounds));
    if (shape_is_empty(shapes[SIDE_A]) || shape_is_empty(shapes[SIDE_B]) ||
        !aabb_near(shapes[SIDE_A]->bounds, shapes[SIDE_B]->bounds, CLEAR_BANDS * band))
        return NULL;
    Tracing tracings[2];
    Outline *turned[2] = {NULL, NULL};
    PosedOutline posed[2];
    for (Side side = SIDE_A; side <= SIDE_B; side++)
        posed[side] = posed_shape_turned(shapes[side], pose_still(), &tracings[side], &turned[side], budget);
    Outline *outline = overlay_intersection(posed, band, budget, fault);
    free(turned[SIDE_A]);
    free(turned[SIDE_B]);
    return outline;
}

collide_status collide_shape_new_intersection(const collide_shape *a, const collide_shape *b,
                                              collide_shape **shape, collide_error *error) {
    if (shape)
        *shape = NULL;
    if (!a || !b || !shape)
        return reject(error, COLLIDE_INVALID, "", "two shapes and a place for the new one are all needed");
    if (shape_is_endless(a) || shape_is_endless(b))
        return reject(error, COLLIDE_INVALID, "",
                      "an intersection is of bounded shapes, not of a ray or a line");
    if (a->form == FORM_TILES || b->form == FORM_TILES)
        return reject(error, COLLIDE_INVALID, "", "a tile map has no outline to intersect");
    Budget budget = budget_start();
    OverlayFault fault = {.kind = FAULT_NONE};
    Outline *outline = common_outline((const Shape *const[]){a, b}, &budget, &fault);
    if (!budget_ok(&budget))
        return refuse_overlay(&budget, &fault, "", error);
    Shape built = outline ? shape_of_outline(outline) : shape_of_nothing();
    return deliver_shape(&(collide_spec){0}, &built, shape, error);
}
