/* Turns a description into a shape of the simplest form. */
#include "shape/in_place.h"
#include "spec/check.h"
#include "spec/finish.h"
#include "spec/path_shape.h"
#include "spec/poly.h"
#include "spec/repair.h"

#include <stdlib.h>

_Static_assert(sizeof(Shape) <= sizeof(collide_storage), "a shape must fit its storage");

/* A Lanes is passed in a register, where a Vec would go through memory. */
static void build_capsule(const collide_spec *spec, Lanes from, Lanes to, double radius, Shape *shape) {
    Placing placing = placing_of(spec, vec_of((from + to) * 0.5));
    shape_set_capsule(shape, lanes_of(place(&placing, vec_of(from))), lanes_of(place(&placing, vec_of(to))),
                      radius);
    shape->pivot = placing.pivot;
    shape->is_wheel = shape->as.capsule.length == 0 && vec_equal(shape->as.capsule.from, shape->pivot);
}

static void build_endless(const collide_spec *spec, Shape *shape) {
    const double *values = spec->values;
    Vec origin = vec(values[0], values[1]),
        run = spec->value_count == 4 ? vec(values[2], values[3]) : vec(1, 0);
    bool has_second_point = spec->kind == COLLIDE_LINE && spec->value_count == 4;
    run = has_second_point ? vec_sub(run, origin) : run;
    Placing placing = placing_of(spec, origin);
    shape_set_endless(shape, spec->kind == COLLIDE_LINE ? FORM_LINE : FORM_RAY,
                      lanes_of(place(&placing, origin)), lanes_of(vec_turn(vec_unit(run), placing.turn)),
                      has_second_point ? vec_length(run) : 0);
    shape->pivot = placing.pivot;
}

/* A rect or an ellipse about its centre, which may have shrunk to a segment. */
static void build_obb(const collide_spec *spec, Form form, Vec centre, Vec half, Shape *shape) {
    if (min2(half.x, half.y) <= VANISHING_RATIO * max2(vec_max_abs(half), COLLIDE_MIN_SCALE)) {
        Vec reach = half.x > half.y ? vec(half.x, 0) : vec(0, half.y);
        build_capsule(spec, lanes_of(vec_sub(centre, reach)), lanes_of(vec_add(centre, reach)), 0, shape);
        return;
    }
    Placing placing = placing_of(spec, centre);
    *shape = (Shape){
        .form = form, .as.obb = {place(&placing, centre), placing.turn, half}, .pivot = placing.pivot};
    shape_measure(shape);
}

static void build_rect(const collide_spec *spec, Vec corner, Vec opposite, Shape *shape) {
    Aabb box = aabb_of(corner, opposite);
    Placing placing = placing_of(spec, aabb_centre(box));
    if (placing.turn.x != 0 && placing.turn.y != 0) {
        build_obb(spec, FORM_OBB, aabb_centre(box), vec_scale(aabb_size(box), 0.5), shape);
        return;
    }
    shape_set_aabb(shape, aabb_of(place(&placing, corner), place(&placing, opposite)));
    shape->pivot = placing.pivot;
}

static void build_bezier(const collide_spec *spec, const Vec *points, size_t count, Shape *shape) {
    *shape = (Shape){.form = FORM_BEZIER, .as.control = {points[0], points[1], points[2], points[count - 1]}};
    Vec *control = shape->as.control;
    if (count == 3) { /* a quadratic is the cubic with these control points */
        control[1] = vec_step(points[1], vec_sub(points[0], points[1]), 1.0 / 3);
        control[2] = vec_step(points[1], vec_sub(points[2], points[1]), 1.0 / 3);
    }
    shape_measure(shape);
    bool rising;
    if (points_are_straight(points, count, &rising)) {
        Vec ends[2];
        aabb_diagonal(shape->bounds, rising, ends);
        build_capsule(spec, lanes_of(ends[0]), lanes_of(ends[1]), 0, shape);
        return;
    }
    Placing placing = placing_of(spec, aabb_centre(shape->bounds));
    shape->pivot = placing.pivot;
    for (int i = 0; i < 4; i++)
        control[i] = place(&placing, control[i]);
    if (placing.turns)
        shape_measure(shape);
}

static collide_status build_parabola(const collide_spec *spec, Shape *shape, collide_error *error) {
    const double *values = spec->values, time = values[6];
    Vec start = vec(values[0], values[1]), velocity = vec(values[2], values[3]);
    Vec end = vec_step(start, vec_step(velocity, vec(values[4], values[5]), 0.5 * time), time);
    Vec control[3] = {start, vec_step(start, velocity, 0.5 * time), end};
    if (aabb_max_abs(aabb_around(control, 3)) > MAX_REACH)
        return reject(error, COLLIDE_LIMIT, "t", "the flight goes beyond the limit of +-1e15");
    build_bezier(spec, control, 3, shape);
    return COLLIDE_OK;
}

static collide_status build_roundrect(const collide_spec *spec, Aabb box, Shape *shape,
                                      collide_error *error) {
    Vec half = vec_scale(aabb_size(box), 0.5), centre = aabb_centre(box);
    double radius = min2(spec->values[4], min2(half.x, half.y));
    if (radius > 0 && radius < min2(half.x, half.y))
        return roundrect_build(spec, box, radius, shape, error);
    Vec reach = vec_sub(half, vec(radius, radius));
    if (radius > 0)
        build_capsule(spec, lanes_of(vec_sub(centre, reach)), lanes_of(vec_add(centre, reach)), radius,
                      shape);
    else
        build_rect(spec, box.min, box.max, shape);
    return COLLIDE_OK;
}

static collide_status build_form(const collide_spec *spec, Shape *shape, collide_error *error) {
    const double *values = spec->values;
    Vec first = vec(values[0], values[1]), second = vec(values[2], values[3]);
    switch (spec->kind) {
    case COLLIDE_POINT:
    case COLLIDE_CIRCLE:
        build_capsule(spec, lanes_of(first), lanes_of(first), spec->kind == COLLIDE_CIRCLE ? values[2] : 0,
                      shape);
        break;
    case COLLIDE_SEGMENT:
    case COLLIDE_CAPSULE:
        build_capsule(spec, lanes_of(first), lanes_of(second), spec->kind == COLLIDE_CAPSULE ? values[4] : 0,
                      shape);
        break;
    case COLLIDE_LINE:
    case COLLIDE_RAY:
        build_endless(spec, shape);
        break;
    case COLLIDE_RECT:
    case COLLIDE_BOX:
        build_rect(spec, first, spec->kind == COLLIDE_RECT ? vec_add(first, second) : second, shape);
        break;
    case COLLIDE_ELLIPSE:
        if (second.x == second.y)
            build_capsule(spec, lanes_of(first), lanes_of(first), second.x, shape);
        else
            build_obb(spec, FORM_ELLIPSE, first, second, shape);
        break;
    case COLLIDE_BEZIER:
        build_bezier(spec, spec->points, spec->point_count, shape);
        break;
    case COLLIDE_PARABOLA:
        return build_parabola(spec, shape, error);
    case COLLIDE_POLYGON:
    case COLLIDE_POLYLINE:
        return poly_build(spec, shape, error);
    case COLLIDE_ARC:
    case COLLIDE_SECTOR:
        if (spec->kind == COLLIDE_ARC || fabs(values[4] - values[3]) < 360)
            return arc_build(spec, shape, error);
        build_capsule(spec, lanes_of(first), lanes_of(first), values[2], shape);
        break;
    case COLLIDE_ROUNDRECT:
        return build_roundrect(spec, aabb_of(first, vec_add(first, second)), shape, error);
    case COLLIDE_UNION:
    case COLLIDE_PATH:
        return reject(error, COLLIDE_INVALID, "type", "a union or a path has a constructor of its own");
    }
    return COLLIDE_OK;
}

static collide_status check_arguments(const collide_spec *spec, collide_shape **shape, collide_error *error) {
    if (shape)
        *shape = NULL;
    if (spec && shape)
        return spec_check(spec, error);
    reject(error, COLLIDE_INVALID, "", "a description and a place for the shape are both needed");
    return COLLIDE_INVALID;
}

collide_status collide_shape_init(collide_storage *storage, const collide_spec *spec, collide_shape **shape,
                                  collide_error *error) {
    collide_status status = check_arguments(storage ? spec : NULL, shape, error);
    if (status == COLLIDE_OK)
        status = build_form(spec, (Shape *)storage, error);
    if (status != COLLIDE_OK)
        return status;
    *shape = (Shape *)storage;
    shape_give_motion(*shape, spec->move, spec->spin, spec->has_motion);
    return COLLIDE_OK;
}

/* `repaired` is NULL unless a polygon may be. Once its numbers have passed, only its rings can be invalid. */
static collide_status build_on_heap(const collide_spec *spec, collide_shape **shape, bool *repaired,
                                    collide_error *error) {
    collide_status status = check_arguments(spec, shape, error);
    if (status != COLLIDE_OK)
        return status;
    Shape built = {0};
    status = build_form(spec, &built, error);
    if (repaired && status == COLLIDE_INVALID && spec->kind == COLLIDE_POLYGON) {
        status = repair_build(spec, &built, error);
        *repaired = status == COLLIDE_OK;
    }
    return status == COLLIDE_OK ? deliver_shape(spec, &built, shape, error) : status;
}

collide_status collide_shape_new(const collide_spec *spec, collide_shape **shape, collide_error *error) {
    return build_on_heap(spec, shape, NULL, error);
}

collide_status collide_shape_new_repaired(const collide_spec *spec, collide_shape **shape, bool *repaired,
                                          collide_error *error) {
    bool was_repaired = false;
    collide_status status = build_on_heap(spec, shape, &was_repaired, error);
    if (repaired)
        *repaired = was_repaired && status == COLLIDE_OK;
    return status;
}

void collide_shape_free(collide_shape *shape) {
    if (shape && shape->on_heap)
        free(shape);
    else if (shape)
        shape_release(shape);
}
