/* Measures of a built shape. */
#include "shape/shape.h"
#include "math/polynomial.h"
#include "shape/in_place.h"
#include "shape/outline.h"

static Aabb bezier_bounds(const Vec control[4]) {
    Curve curve = curve_of_cubic(control);
    const Vec *h = curve.heading;
    double extremes[4];
    int count = polynomial_roots((double[]){h[0].x, h[1].x, h[2].x}, 2, 0, 1, extremes);
    count += polynomial_roots((double[]){h[0].y, h[1].y, h[2].y}, 2, 0, 1, extremes + count);
    Aabb box = aabb_of(control[0], control[3]);
    for (int i = 0; i < count; i++)
        box = aabb_with(box, curve_point(&curve, extremes[i]));
    return box;
}

static Aabb posed_bounds(const Shape *shape, Pose pose) {
    switch (shape->form) {
    case FORM_AABB:
    case FORM_OBB:
    case FORM_ELLIPSE: {
        Obb posed = pose_obb(pose, &shape->as.obb);
        return shape->form == FORM_ELLIPSE ? ellipse_aabb(&posed) : obb_aabb(&posed);
    }
    case FORM_CONVEX:
    case FORM_ROUNDED:
    case FORM_AREAL:
    case FORM_LINEAL:
        return outline_bounds(shape->as.poly.outline, pose_compose(pose, shape->as.poly.pose));
    case FORM_TILES:
        return shape->bounds;
    case FORM_BEZIER: {
        Vec control[4];
        for (int i = 0; i < 4; i++)
            control[i] = pose_apply(pose, shape->as.control[i]);
        return bezier_bounds(control);
    }
    case FORM_RAY:
    case FORM_LINE: { /* of its given points */
        const Endless *endless = &shape->as.endless;
        return aabb_of(pose_apply(pose, endless->origin),
                       pose_apply(pose, vec_step(endless->origin, endless->direction, endless->lever)));
    }
    case FORM_POINT:
    case FORM_SEGMENT:
    case FORM_CIRCLE:
    case FORM_CAPSULE: {
        const Capsule *capsule = &shape->as.capsule;
        return aabb_grow(aabb_of(pose_apply(pose, capsule->from), pose_apply(pose, capsule->to)),
                         capsule->radius);
    }
    case FORM_EMPTY:
        return aabb_of(vec(0, 0), vec(0, 0));
    }
    UNREACHABLE();
}

void shape_measure(Shape *shape) {
    INVARIANT(!shape_is_endless(shape));
    shape->bounds = posed_bounds(shape, pose_still());
    shape->scale = aabb_scale(shape->bounds);
}

Shape shape_of_capsule(Vec from, Vec to, double radius) {
    Shape shape;
    shape_set_capsule(&shape, lanes_of(from), lanes_of(to), radius);
    return shape;
}

Shape shape_clipped(const Shape *shape, Vec centre, double reach) {
    INVARIANT(shape_is_endless(shape) && reach > 0);
    const Endless *endless = &shape->as.endless;
    double level = vec_dot(vec_sub(centre, endless->origin), endless->direction);
    double from = level - reach, to = level + reach;
    if (shape->form == FORM_RAY) {
        to = max2(to, 0.25 * (to - from));
        from = max2(from, 0);
    }
    Shape clipped = *shape;
    clipped.form = FORM_SEGMENT;
    clipped.as.capsule = (Capsule){.from = vec_step(endless->origin, endless->direction, from),
                                   .length = to - from,
                                   .to = vec_step(endless->origin, endless->direction, to),
                                   .direction = endless->direction};
    clipped.bounds = aabb_of(clipped.as.capsule.from, clipped.as.capsule.to);
    return clipped;
}

Pose shape_pose_at(const Shape *shape, double t) {
    Pose pose =
        motion_is_linear(shape) ? pose_still() : pose_about(shape->pivot, turn_of_degrees(shape->spin * t));
    pose.shift = vec_step(pose.shift, shape->move, t);
    return pose;
}

void shape_set_motion(Shape *shape, Vec move, double spin) {
    shape->moves = true;
    shape->move = move;
    shape->spin = spin;
    Aabb end = !motion_is_linear(shape) || shape_is_endless(shape)
                   ? posed_bounds(shape, shape_pose_at(shape, 1))
                   : aabb_shift(shape->bounds, move);
    shape->scale = max2(shape->scale, aabb_max_abs(end));
}

double shape_area(const Shape *shape) {
    switch (shape->form) {
    case FORM_CIRCLE:
    case FORM_CAPSULE:
        return shape->as.capsule.radius * (PI * shape->as.capsule.radius + 2 * shape->as.capsule.length);
    case FORM_AABB:
    case FORM_OBB:
        return 4 * shape->as.obb.half.x * shape->as.obb.half.y;
    case FORM_ELLIPSE:
        return PI * shape->as.obb.half.x * shape->as.obb.half.y;
    case FORM_CONVEX:
    case FORM_ROUNDED:
    case FORM_AREAL:
        return shape->as.poly.outline->area;
    case FORM_POINT:
    case FORM_SEGMENT:
    case FORM_RAY:
    case FORM_LINE:
    case FORM_LINEAL:
    case FORM_BEZIER:
    case FORM_EMPTY:
    case FORM_TILES: /* only the unions that stand in for it are measured */
        return 0;
    }
    UNREACHABLE();
}

bool collide_shape_bounds(const collide_shape *shape, collide_rect *bounds) {
    bool bounded = !shape_is_endless(shape);
    *bounds =
        aabb_to_rect(bounded ? shape->bounds : aabb_of(shape->as.endless.origin, shape->as.endless.origin));
    return bounded;
}

bool collide_shape_bounds_at(const collide_shape *shape, double t, collide_rect *bounds) {
    Pose pose = shape_pose_at(shape, t);
    Aabb box = posed_bounds(shape, pose);
    if (shape_is_endless(shape))
        box.min = box.max = pose_apply(pose, shape->as.endless.origin);
    *bounds = aabb_to_rect(box);
    return !shape_is_endless(shape);
}

collide_vec collide_shape_pivot(const collide_shape *shape) {
    return shape->pivot;
}

double collide_shape_scale(const collide_shape *shape) {
    return shape->scale;
}

bool collide_shape_is_solid(const collide_shape *shape) {
    return shape_is_solid(shape);
}

bool collide_shape_is_empty(const collide_shape *shape) {
    return shape_is_empty(shape);
}
