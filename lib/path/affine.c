/* An ellipse is the image of the unit circle under a linear map, so its own image is an ellipse too. Its
 * radii are the singular values of the two maps' product. */
#include "path/affine.h"

#include "math/obb.h"

#include <float.h>

/* What a few products of rotations and scalings leave of an exact right angle, or of an equal length. */
#define AFFINE_ROUNDING (8 * DBL_EPSILON)

collide_affine collide_affine_rotation(double degrees, collide_vec pivot) {
    Pose pose = pose_about(pivot, turn_of_degrees(degrees));
    return (Affine){pose.turn.x, pose.turn.y, -pose.turn.y, pose.turn.x, pose.shift.x, pose.shift.y};
}

collide_vec collide_affine_apply(collide_affine map, collide_vec point) {
    return vec_add(affine_vector(map, point), vec(map.e, map.f));
}

collide_affine collide_affine_compose(collide_affine outer, collide_affine inner) {
    Vec x = affine_vector(outer, vec(inner.a, inner.b)), y = affine_vector(outer, vec(inner.c, inner.d));
    Vec shift = collide_affine_apply(outer, vec(inner.e, inner.f));
    return (Affine){x.x, x.y, y.x, y.y, shift.x, shift.y};
}

bool affine_is_invertible(Affine map) {
    return isnormal(affine_determinant(map)) && isfinite(map.e) && isfinite(map.f);
}

bool affine_keeps_axes_square(Affine map) {
    Vec x = vec_unit(vec(map.a, map.b)), y = vec_unit(vec(map.c, map.d));
    return fabs(vec_dot(x, y)) <= AFFINE_ROUNDING;
}

bool affine_is_similarity(Affine map) {
    double x = hypot(map.a, map.b), y = hypot(map.c, map.d);
    return affine_keeps_axes_square(map) && fabs(x - y) <= AFFINE_ROUNDING * x;
}

/* The axes are the eigenvectors of uu' + vv'. The minor radius comes from the area, which does not cancel. */
EllipseAxes ellipse_axes(Vec u, Vec v) {
    if (affine_is_similarity((Affine){u.x, u.y, v.x, v.y, 0, 0}))
        return (EllipseAxes){{hypot(u.x, u.y), hypot(u.x, u.y)}, 0};
    double xx = u.x * u.x + v.x * v.x, yy = u.y * u.y + v.y * v.y, xy = u.x * u.y + v.x * v.y;
    double major = sqrt((xx + yy) / 2 + hypot((xx - yy) / 2, xy));
    double minor = major > 0 ? fabs(vec_cross(u, v)) / major : 0;
    return (EllipseAxes){{major, minor}, atan2(2 * xy, xx - yy) * (90 / PI)};
}

EllipseAxes affine_ellipse(Affine map, EllipseAxes ellipse) {
    Vec radii = ellipse.radii, axis = turn_of_degrees(ellipse.angle);
    if (affine_is_diagonal(map) && axis.y == 0)
        return (EllipseAxes){{fabs(map.a * radii.x), fabs(map.d * radii.y)}, 0};
    return ellipse_axes(affine_vector(map, vec_scale(axis, radii.x)),
                        affine_vector(map, vec_scale(vec_left(axis), radii.y)));
}
