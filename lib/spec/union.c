/* collide_shape_new_union, and the empty shape. */
#include "overlay/boolean.h"
#include "spec/check.h"
#include "spec/finish.h"

static collide_status check_parts(collide_shape *const *parts, size_t count, collide_error *error) {
    if (!parts || count == 0)
        return reject(error, COLLIDE_INVALID, "parts", "a union needs at least one part");
    if (count > COLLIDE_MAX_SHAPES)
        return reject(error, COLLIDE_LIMIT, "parts", "more than the limit of 1,000,000,000 parts");
    for (size_t i = 0; i < count; i++) {
        if (!parts[i])
            return reject(error, COLLIDE_INVALID, "parts", "part %zu is missing", i + 1);
        if (shape_is_endless(parts[i]))
            return reject(error, COLLIDE_INVALID, "parts",
                          "part %zu is a ray or a line, but a union is bounded", i + 1);
        if (parts[i]->form == FORM_TILES)
            return reject(error, COLLIDE_INVALID, "parts", "part %zu is a tile map, which has no outline",
                          i + 1);
        if (parts[i]->moves)
            return reject(error, COLLIDE_INVALID, "parts",
                          "part %zu has a move or a spin; give that to the whole union", i + 1);
    }
    return COLLIDE_OK;
}

static bool all_are_empty(collide_shape *const *parts, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!shape_is_empty(parts[i]))
            return false;
    return true;
}

collide_status collide_shape_new_empty(collide_shape **shape) {
    Shape built = shape_of_nothing();
    return shape ? deliver_shape(&(collide_spec){0}, &built, shape, NULL) : COLLIDE_INVALID;
}

collide_status collide_shape_new_union(const collide_spec *spec, collide_shape *const *parts, size_t count,
                                       collide_shape **shape, collide_error *error) {
    static const collide_spec plain = {.kind = COLLIDE_UNION};
    spec = spec ? spec : &plain;
    collide_status status = spec_check_for(spec, COLLIDE_UNION, shape, error);
    if (status == COLLIDE_OK)
        status = check_parts(parts, count, error);
    if (status != COLLIDE_OK)
        return status;
    Shape built = shape_of_nothing();
    if (all_are_empty(parts, count))
        return deliver_shape(spec, &built, shape, error);
    Budget budget = budget_start();
    OverlayFault fault;
    Outline *outline =
        overlay_union(&(UnionParts){.shapes = (const Shape *const *)parts, .count = count}, &budget, &fault);
    if (!outline) {
        budget_fail(&budget, COLLIDE_INTERNAL);
        return refuse_overlay(&budget, &fault, "parts", error);
    }
    status = place_outline(spec, outline, &built, error);
    return status == COLLIDE_OK ? deliver_shape(spec, &built, shape, error) : status;
}
