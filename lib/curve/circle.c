#include "curve/circle.h"

/* The direction along an axis that a turn to the left reaches next. */
static Vec end_of_quadrant(Vec tangent) {
    if (tangent.x > 0 && tangent.y >= 0)
        return vec(0, 1);
    if (tangent.y > 0)
        return vec(-1, 0);
    return tangent.x < 0 ? vec(0, -1) : vec(1, 0);
}

static void set_arc(OwnedArc *owned, Vec centre, double radius, Vec from, Vec to, double flat) {
    Vec middle = vec_unit(vec_add(from, to));
    double t = vec_cross(from, middle) / (1 + vec_dot(from, middle));
    owned->curve =
        curve_of_half_ellipse(centre, vec_scale(vec_right(middle), radius), vec_scale(middle, radius));
    owned->arc =
        (Arc){.curve = &owned->curve,
              .t = {-t, t},
              .ends = {vec_step(centre, vec_right(from), radius), vec_step(centre, vec_right(to), radius)},
              .tangents = {from, to}};
    arc_finish(&owned->arc, flat);
}

int circle_arcs(Vec centre, double radius, Vec from, Vec to, double flat, OwnedArc arcs[MAX_CIRCLE_ARCS]) {
    int count = 0;
    for (bool is_last = false; !is_last; count++) {
        Vec stop = end_of_quadrant(from);
        is_last = (vec_cross(from, to) > 0 && vec_cross(to, stop) >= 0) || count + 1 == MAX_CIRCLE_ARCS;
        set_arc(&arcs[count], centre, radius, from, is_last ? to : stop, flat);
        from = stop;
    }
    return count;
}
