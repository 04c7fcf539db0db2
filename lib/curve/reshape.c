#include "curve/reshape.h"

#include "collide.h"

void owned_arc_set(OwnedArc *owned, const Arc *arc, Vec shift) {
    Lanes by = {shift.x, shift.y}, origin = lanes_load(&arc->curve->origin) + by;
    Lanes ends[2] = {lanes_load(&arc->ends[0]) + by, lanes_load(&arc->ends[1]) + by};
    owned->curve = *arc->curve;
    owned->arc = *arc;
    owned->arc.curve = &owned->curve;
    lanes_store(&owned->curve.origin, origin);
    for (int end = 0; end < 2; end++)
        lanes_store(&owned->arc.ends[end], ends[end]);
}

static void negate(Vec *vector) {
    lanes_store(vector, -lanes_load(vector));
}

/* Putting -t for t rounds nothing. */
void owned_arc_reverse(OwnedArc *owned) {
    for (int i = 0; i < 3; i += 2) {
        negate(&owned->curve.terms[i]);
        negate(&owned->curve.heading[i]);
    }
    Arc *arc = &owned->arc;
    double t = arc->t[0], slope = arc->slopes[0];
    Lanes start = lanes_load(&arc->ends[0]), tangent = lanes_load(&arc->tangents[0]);
    arc->t[0] = -arc->t[1];
    arc->t[1] = -t;
    arc->slopes[0] = arc->slopes[1];
    arc->slopes[1] = slope;
    arc->ends[0] = arc->ends[1];
    lanes_store(&arc->ends[1], start);
    lanes_store(&arc->tangents[0], -lanes_load(&arc->tangents[1]));
    lanes_store(&arc->tangents[1], -tangent);
    negate(&arc->axis);
    arc->bend = -arc->bend;
}

static Vec stretched(Vec vector, Vec factors) {
    return vec(vector.x * factors.x, vector.y * factors.y);
}

/* Scaling x and y apart, unlike turning, keeps an arc monotone and convex. */
static void stretch(OwnedArc *owned, const Vec from[2], const Vec to[2]) {
    Vec old = vec_sub(from[1], from[0]), wanted = vec_sub(to[1], to[0]);
    Vec factors = {wanted.x / old.x, wanted.y / old.y};
    Curve *curve = &owned->curve;
    curve->origin = vec_add(to[0], stretched(vec_sub(curve->origin, from[0]), factors));
    for (int i = 0; i < 3; i++) {
        curve->terms[i] = stretched(curve->terms[i], factors);
        curve->heading[i] = stretched(curve->heading[i], factors);
    }
    for (int end = 0; end < 2; end++)
        owned->arc.tangents[end] = vec_unit(stretched(owned->arc.tangents[end], factors));
}

void owned_arc_trim(OwnedArc *owned, const double t[2], const Vec ends[2], double band) {
    Arc *arc = &owned->arc;
    Vec on_curve[2];
    double error = 0, flat = FLAT_ARC_RATIO / COLLIDE_BAND * band;
    bool is_whole = t[0] == arc->t[0] && t[1] == arc->t[1];
    for (int end = 0; end < 2; end++) {
        if (t[end] != arc->t[end])
            arc->tangents[end] = curve_tangent(arc->curve, t[end], end ? -1 : 1);
        arc->t[end] = t[end];
        arc->ends[end] = ends[end];
        on_curve[end] = curve_point(arc->curve, t[end]);
        error = max2(error, vec_max_abs(vec_sub(on_curve[end], ends[end])));
    }
    Vec extent = stretched(vec_sub(on_curve[1], on_curve[0]), arc->axis);
    if (min2(extent.x, extent.y) <= 3 * error) { /* the new ends might lie the other way round */
        arc->curve = NULL;
        return;
    }
    if (error > NEGLIGIBLE_SHARE * band)
        stretch(owned, on_curve, ends);
    else if (is_whole && max2(extent.x, extent.y) * fabs(arc->slopes[1] - arc->slopes[0]) > 2 * flat)
        return;
    arc_finish(arc, flat);
}

Curve curve_turned(const Curve *curve, Vec turn) {
    Curve turned = {.origin = vec_turn(curve->origin, turn), .is_ellipse = curve->is_ellipse};
    for (int i = 0; i < 3; i++) {
        turned.terms[i] = vec_turn(curve->terms[i], turn);
        turned.heading[i] = vec_turn(curve->heading[i], turn);
    }
    return turned;
}

Curve curve_scaled(const Curve *curve, double factor, double t, Vec point) {
    Curve scaled = {.is_ellipse = curve->is_ellipse};
    for (int i = 0; i < 3; i++) {
        scaled.terms[i] = vec_scale(curve->terms[i], factor);
        scaled.heading[i] = vec_scale(curve->heading[i], factor);
    }
    scaled.origin = vec_sub(point, curve_point(&scaled, t));
    return scaled;
}
