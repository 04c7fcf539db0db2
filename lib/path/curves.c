#include "path/curves.h"

/* centre + u cos s + v sin s, from s = start on for `sweep` radians. */
typedef struct EllipticalArc {
    Vec u, v;
    double start, sweep;
} EllipticalArc;

/* SVG's conversion from endpoints to a centre (SVG 2, B.2.4), on the unit circle that the ellipse is an image
 * of. Radii that are too small grow. Near half a turn the centre moves by the square root of any rounding in
 * the chord, so a chord that is a diameter but for rounding is one. */
static EllipticalArc centred(Vec from, const collide_command *command) {
    Vec turn = turn_of_degrees(command->angle), radii = {fabs(command->radii.x), fabs(command->radii.y)};
    Vec half = vec_unturn(vec_scale(vec_sub(command->to, from), 0.5), turn);
    Vec on_circle = {half.x / radii.x, half.y / radii.y};
    int exponent; /* with tiny radii its squares would overflow */
    frexp(vec_max_abs(on_circle), &exponent);
    Vec direction = vec_unit(exponent > 0 ? vec_scale(on_circle, ldexp(1, -exponent)) : on_circle);
    double sine = vec_dot(on_circle, direction);
    double rounding = STEP_ROUNDING * (2 + max2(vec_max_abs(from), vec_max_abs(command->to)) *
                                               (fabs(direction.x) / radii.x + fabs(direction.y) / radii.y));
    if (sine >= 1 - min2(rounding, CONTACT_ANGLE)) {
        radii = vec_scale(radii, sine);
        sine = 1;
    }
    double half_sweep = command->large ? PI - asin(sine) : asin(sine), sense = command->sweep ? 1 : -1;
    Vec middle = vec_scale(vec_right(direction), sense);
    return (EllipticalArc){vec_scale(turn, radii.x), vec_scale(vec_left(turn), radii.y),
                           atan2(middle.y, middle.x) - sense * half_sweep, 2 * sense * half_sweep};
}

/* The chord from one value of s on for `sweep`. It has no term as large as the radius, which may be huge. */
static Vec chord_of(const EllipticalArc *arc, double start, double sweep) {
    double middle = start + 0.5 * sweep;
    return vec_scale(vec_step(vec_scale(arc->v, cos(middle)), arc->u, -sin(middle)), 2 * sin(0.5 * sweep));
}

/* The curve is taken about the stretch's own middle, for the same reason. */
static PathCurve stretch_of(const EllipticalArc *arc, Vec from, double begin, double end) {
    double middle = arc->start + 0.5 * (begin + end), t = tan(0.25 * fabs(end - begin));
    Vec tip = vec_step(vec_scale(arc->u, cos(middle)), arc->v, sin(middle));
    Vec side = vec_step(vec_scale(arc->v, cos(middle)), arc->u, -sin(middle));
    PathCurve stretch = {
        curve_of_half_ellipse(vec(0, 0), tip, end > begin ? side : vec_neg(side)),
        {-t, t},
        {vec_add(from, chord_of(arc, arc->start, begin)), vec_add(from, chord_of(arc, arc->start, end))}};
    stretch.curve.origin = vec_add(from, chord_of(arc, arc->start, 0.5 * (begin + end)));
    return stretch;
}

static int arc_curves(Vec from, const collide_command *command, PathCurve curves[MAX_COMMAND_CURVES]) {
    EllipticalArc arc = centred(from, command);
    double sense = copysign(1, arc.sweep), length = fabs(arc.sweep), quarter = PI / 2;
    double lengths[2] = {vec_length(arc.u), vec_length(arc.v)};
    double sliver = PEAK_CUT_APART * min2(lengths[0], lengths[1]) / max2(lengths[0], lengths[1]);
    double first_cut = quarter * (floor((sense * arc.start + sliver) / quarter) + 1) - sense * arc.start;
    int count = 0;
    for (double done = 0; done < length; count++) {
        double cut = first_cut + count * quarter;
        cut = cut < length - sliver && count + 1 < MAX_COMMAND_CURVES ? cut : length;
        curves[count] = stretch_of(&arc, from, sense * done, sense * cut);
        done = cut;
    }
    if (count > 0)
        curves[count - 1].ends[1] = command->to;
    return count;
}

int command_curves(Vec from, const collide_command *command, PathCurve curves[MAX_COMMAND_CURVES]) {
    if (command->verb == COLLIDE_CUBIC_TO) {
        Vec control[4] = {from, command->control[0], command->control[1], command->to};
        curves[0] = (PathCurve){curve_of_cubic(control), {0, 1}, {from, command->to}};
        return 1;
    }
    bool is_arc = command->verb == COLLIDE_ARC_TO && vec_distance(from, command->to) > UNDERFLOW_LENGTH &&
                  min2(fabs(command->radii.x), fabs(command->radii.y)) > UNDERFLOW_LENGTH;
    return is_arc ? arc_curves(from, command, curves) : 0;
}
