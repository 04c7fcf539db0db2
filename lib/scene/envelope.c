#include "scene/envelope.h"
#include "shape/outline.h"

static Vec farthest_from(const Vec control[4], Vec from) {
    Vec farthest = from;
    for (int i = 0; i < 4; i++)
        if (vec_distance(control[i], from) > vec_distance(farthest, from))
            farthest = control[i];
    return farthest;
}

static Slabs slabs_of_obb(Vec centre, Vec axis, Vec half) {
    Vec middle = vec_unturn(centre, axis);
    return (Slabs){axis, {middle.x - half.x, middle.x + half.x}, {middle.y - half.y, middle.y + half.y}};
}

static Slabs slabs_along_length(const Obb *obb) {
    if (obb->half.x >= obb->half.y)
        return slabs_of_obb(obb->centre, obb->axis, obb->half);
    return slabs_of_obb(obb->centre, vec_left(obb->axis), vec(obb->half.y, obb->half.x));
}

/* A curve lies in the hull of its control points. */
static Slabs slabs_of_bezier(const Vec control[4]) {
    Vec end = farthest_from(control, control[0]), axis = vec_unit(vec_sub(farthest_from(control, end), end));
    Aabb box = aabb_empty();
    for (int i = 0; i < 4; i++)
        box = aabb_with(box, vec_unturn(control[i], axis));
    Slabs slabs = slabs_of_aabb(box);
    slabs.axis = axis;
    return slabs;
}

/* Slabs around the shape at t = 0, along its own length. */
static Slabs own_slabs(const Shape *shape) {
    switch (shape->form) {
    case FORM_POINT:
    case FORM_SEGMENT:
    case FORM_CIRCLE:
    case FORM_CAPSULE: {
        const Capsule *capsule = &shape->as.capsule;
        return slabs_of_obb(vec_mid(capsule->from, capsule->to), capsule->direction,
                            vec(capsule->length / 2 + capsule->radius, capsule->radius));
    }
    case FORM_RAY:
    case FORM_LINE: {
        Slabs slabs = slabs_of_obb(shape->as.endless.origin, shape->as.endless.direction, vec(0, 0));
        slabs.along = (Interval){shape->form == FORM_RAY ? slabs.along.low : -INFINITY, INFINITY};
        return slabs;
    }
    case FORM_AABB:
    case FORM_OBB:
    case FORM_ELLIPSE:
        return slabs_along_length(&shape->as.obb);
    case FORM_CONVEX:
    case FORM_ROUNDED:
    case FORM_AREAL:
    case FORM_LINEAL: {
        Obb root = pose_obb(shape->as.poly.pose, &shape->as.poly.outline->nodes[0].obb);
        return slabs_along_length(&root);
    }
    case FORM_BEZIER:
        return slabs_of_bezier(shape->as.control);
    case FORM_EMPTY:
    case FORM_TILES:
        return slabs_of_aabb(shape->bounds);
    }
    UNREACHABLE();
}

/* A point stays on its circle about the pivot, and gets no further than the arc is long. */
static Interval widen_by_spin(Interval still, const Shape *shape, Vec direction) {
    if (shape_is_endless(shape))
        return (Interval){-INFINITY, INFINITY};
    double radius = aabb_reach_from(shape->bounds, shape->pivot);
    double pivot = vec_dot(shape->pivot, direction);
    Interval arcs = interval_grow(still, radius * fabs(shape->spin) * (PI / 180));
    Interval both = {max2(arcs.low, pivot - radius), min2(arcs.high, pivot + radius)};
    return interval_grow(both, ENVELOPE_MARGIN * radius);
}

static Interval widen_by_move(Interval start, double move) {
    return (Interval){start.low + min2(move, 0), start.high + max2(move, 0)};
}

static Slabs widen_in_place(Slabs slabs, const Shape *shape) {
    if (!motion_is_linear(shape)) {
        slabs.along = widen_by_spin(slabs.along, shape, slabs.axis);
        slabs.across = widen_by_spin(slabs.across, shape, vec_left(slabs.axis));
    }
    slabs.along = interval_grow(slabs.along, envelope_margin(shape));
    slabs.across = interval_grow(slabs.across, envelope_margin(shape));
    return slabs;
}

Slabs envelope_in_place(const Shape *shape) {
    return widen_in_place(own_slabs(shape), shape);
}

Slabs envelope_slabs(const Shape *shape) {
    Slabs start = envelope_in_place(shape);
    if (vec_length(shape->move) > interval_length(start.along)) {
        Slabs along_move = slabs_empty(vec_unit(shape->move));
        slabs_include(&along_move, &start);
        start = along_move;
    }
    Vec move = vec_unturn(shape->move, start.axis);
    return (Slabs){start.axis, widen_by_move(start.along, move.x), widen_by_move(start.across, move.y)};
}

Aabb envelope_aabb_in_place(const Shape *shape) {
    Slabs slabs = widen_in_place(slabs_of_aabb(shape->bounds), shape);
    return (Aabb){{slabs.along.low, slabs.across.low}, {slabs.along.high, slabs.across.high}};
}

Aabb envelope_aabb_of_mover(const Shape *shape) {
    Aabb start = envelope_aabb_in_place(shape);
    return aabb_swept(start, shape->move);
}
