#include "scene/twins.h"

#include "shape/outline.h"

static bool points_equal(const Vec *a, const Vec *b, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!vec_equal(a[i], b[i]))
            return false;
    return true;
}

static bool outlines_equal(const Outline *a, const Outline *b) {
    if (a == b)
        return true;
    if (a->arcs || b->arcs || a->chain_count != b->chain_count)
        return false;
    for (uint32_t i = 0; i < a->chain_count; i++)
        if (a->chains[i].last != b->chains[i].last || a->chains[i].kind != b->chains[i].kind)
            return false;
    return points_equal(a->points, b->points, a->chains[a->chain_count - 1].last + 2);
}

/* For equal forms with equal bounds, which leaves no freedom to a radius. */
static bool forms_equal(const Shape *a, const Shape *b) {
    if (shape_has_capsule(a))
        return vec_equal(a->as.capsule.from, b->as.capsule.from) &&
               vec_equal(a->as.capsule.to, b->as.capsule.to);
    if (shape_has_poly(a))
        return vec_equal(a->as.poly.pose.turn, b->as.poly.pose.turn) &&
               vec_equal(a->as.poly.pose.shift, b->as.poly.pose.shift) &&
               outlines_equal(a->as.poly.outline, b->as.poly.outline);
    if (a->form == FORM_OBB || a->form == FORM_ELLIPSE)
        return vec_equal(a->as.obb.axis, b->as.obb.axis) && vec_equal(a->as.obb.half, b->as.obb.half);
    return a->form == FORM_AABB || (a->form == FORM_BEZIER && points_equal(a->as.control, b->as.control, 4));
}

bool shapes_are_twins(const Shape *a, const Shape *b) {
    return a->form == b->form && a->scale == b->scale && !a->moves && !b->moves &&
           aabbs_equal(a->bounds, b->bounds) && forms_equal(a, b);
}
