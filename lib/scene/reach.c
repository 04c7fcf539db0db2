#include "scene/reach.h"

/* Points whose convex hull holds a path or a curve. */
typedef struct Hull {
    const Vec *points;
    size_t count;
} Hull;

static Hull hull_of(const Shape *shape) {
    if (shape->form == FORM_BEZIER)
        return (Hull){shape->as.control, 4};
    return (Hull){shape->as.path.points, shape->as.path.count + 1};
}

static Vec farthest_from(Hull hull, Vec from) {
    Vec farthest = from;
    double most = 0;
    for (size_t i = 0; i < hull.count; i++) {
        Vec offset = vec_sub(hull.points[i], from);
        if (vec_dot(offset, offset) > most) {
            most = vec_dot(offset, offset);
            farthest = hull.points[i];
        }
    }
    return farthest;
}

static Strip strip_of_frame(Vec centre, Vec axis, Vec half) {
    Vec middle = vec_unturn(centre, axis);
    return (Strip){axis, {middle.x - half.x, middle.x + half.x}, {middle.y - half.y, middle.y + half.y}};
}

static Strip strip_of_hull(Hull hull, Vec axis) {
    Box box = box_empty();
    for (size_t i = 0; i < hull.count; i++)
        box = box_with(box, vec_unturn(hull.points[i], axis));
    Strip strip = strip_of_box(box);
    strip.axis = axis;
    return strip;
}

/* A strip around the shape at t = 0, along its own length. */
static Strip own_strip(const Shape *shape) {
    switch (shape->form) {
    case FORM_POINT:
    case FORM_SEGMENT:
    case FORM_CIRCLE:
    case FORM_CAPSULE: {
        const Stick *stick = &shape->as.stick;
        return strip_of_frame(vec_mid(stick->from, stick->to), stick->direction,
                              vec(stick->length / 2 + stick->radius, stick->radius));
    }
    case FORM_RAY:
    case FORM_LINE: {
        Strip strip = strip_of_frame(shape->as.endless.origin, shape->as.endless.direction, vec(0, 0));
        strip.along = (Interval){shape->form == FORM_RAY ? strip.along.low : -INFINITY, INFINITY};
        return strip;
    }
    case FORM_UPRIGHT:
    case FORM_TURNED:
    case FORM_ELLIPSE: {
        const Frame *frame = &shape->as.frame;
        if (frame->half.x >= frame->half.y)
            return strip_of_frame(frame->centre, frame->axis, frame->half);
        return strip_of_frame(frame->centre, vec_left(frame->axis), vec(frame->half.y, frame->half.x));
    }
    default: {
        Hull hull = hull_of(shape);
        Vec end = farthest_from(hull, hull.points[0]);
        return strip_of_hull(hull, vec_unit(vec_sub(farthest_from(hull, end), end)));
    }
    }
}

/* A point stays on its circle about the pivot, and gets no further than the arc is long. */
static Interval widen_by_spin(Interval still, const Shape *shape, Vec direction) {
    if (shape_is_endless(shape))
        return (Interval){-INFINITY, INFINITY};
    double radius = box_reach_from(shape->bounds, shape->pivot);
    double pivot = vec_dot(shape->pivot, direction);
    Interval arcs = interval_grow(still, radius * fabs(shape->spin) * (PI / 180));
    Interval both = {max2(arcs.low, pivot - radius), min2(arcs.high, pivot + radius)};
    return interval_grow(both, 2 * COLLIDE_BAND * radius);
}

static Interval widen_by_move(Interval start, double move) {
    return (Interval){start.low + min2(move, 0), start.high + max2(move, 0)};
}

static Strip widen_in_place(Strip strip, const Shape *shape) {
    if (shape->spin != 0) {
        strip.along = widen_by_spin(strip.along, shape, strip.axis);
        strip.across = widen_by_spin(strip.across, shape, vec_left(strip.axis));
    }
    strip.along = interval_grow(strip.along, reach_margin(shape));
    strip.across = interval_grow(strip.across, reach_margin(shape));
    return strip;
}

Strip reach_in_place(const Shape *shape) {
    return widen_in_place(own_strip(shape), shape);
}

Strip reach_strip(const Shape *shape) {
    Strip start = reach_in_place(shape);
    if (vec_length(shape->move) > interval_length(start.along)) {
        Strip along_move = strip_empty(vec_unit(shape->move));
        strip_include(&along_move, &start);
        start = along_move;
    }
    Vec move = vec_unturn(shape->move, start.axis);
    return (Strip){start.axis, widen_by_move(start.along, move.x), widen_by_move(start.across, move.y)};
}

Box reach_box_in_place(const Shape *shape) {
    Strip strip = widen_in_place(strip_of_box(shape->bounds), shape);
    return (Box){{strip.along.low, strip.across.low}, {strip.along.high, strip.across.high}};
}

Box reach_box_of_mover(const Shape *shape) {
    Box start = reach_box_in_place(shape);
    return box_union(start, box_shift(start, shape->move));
}
