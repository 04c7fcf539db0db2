#include "query/passing.h"
#include "core/classify.h"

/* A point of one shape, watched from the other. */
typedef struct Trail {
    const Swing *swing;
    Side watcher;
    Vec point;
} Trail;

static Vec trail_at(const Trail *trail, double t) {
    return pose_apply(swing_moment(trail->swing, t).seen_from[trail->watcher], trail->point);
}

static Couple trail_couple(const Trail *trail, const Vec *points, uint32_t span_count, Tracing *tracing) {
    Couple couple = trail->swing->rest.couple;
    couple.bodies[SIDE_B] = couple.bodies[trail->watcher];
    couple.bodies[SIDE_A] = body_of_outline(trace_spans(tracing, points, NULL, span_count));
    return couple;
}

/* A time near t, toward `limit`, at which the point is off the outline; or NAN. */
static double time_off(const Trail *trail, double t, double limit) {
    double step = max2(4 * swing_band(trail->swing) / trail->swing->speed, 0x1p-52);
    double time = t;
    while (time != limit) {
        time = limit > t ? min2(t + step, limit) : max2(t - step, limit);
        step *= 4;
        Tracing tracing;
        Vec point = trail_at(trail, time);
        Couple couple = trail_couple(trail, (Vec[]){point, point}, 1, &tracing);
        couple.band *= time == limit ? 1 : 2;
        if (classify(&couple) == COLLIDE_APART)
            return time;
    }
    return NAN;
}

/* Whether the point's places at three times lead from one side to the other. With `clear_of_ends`, a way that
 * touches an end of the outline does not count. */
static bool changes_side(const Trail *trail, const double times[3], bool clear_of_ends) {
    Vec points[3] = {trail_at(trail, times[0]), trail_at(trail, times[1]), trail_at(trail, times[2])};
    Tracing tracing;
    Couple couple = trail_couple(trail, points, 2, &tracing);
    Joints joints;
    LIST_INIT(&joints);
    joints_gather(&joints, &couple, false);
    if (clear_of_ends)
        joints_cluster(&joints, &couple);
    int degree = 0;
    bool loose = false;
    for (size_t i = 0; i < joints.count; i++) {
        degree += joints.items[i].meeting.degree;
        loose |= joints.items[i].loose;
    }
    LIST_FREE(&joints);
    return degree != 0 && !loose;
}

static Onset trail_passing(const Trail *trail, double t) {
    double before = time_off(trail, t, 0), after = isnan(before) ? NAN : time_off(trail, t, 1);
    if (isnan(after) || !changes_side(trail, (double[]){before, t, after}, true))
        return (Onset){INFINITY, INFINITY};
    double low = before, high = after;
    while (high - low > 0x1p-53) {
        double middle = 0.5 * (low + high);
        if (changes_side(trail, (double[]){before, min2(t, middle), middle}, false))
            high = middle;
        else
            low = middle;
    }
    return (Onset){low, after};
}

Onset swing_passing(Swing *swing, double t) {
    /* Wide enough for all that the timeline calls contact. */
    Couple wide = couple_with_band(swing_at(swing, t), 1.5 * swing_band(swing));
    const Couple *couple = &wide;
    Joints joints;
    LIST_INIT(&joints);
    joints_gather(&joints, couple, false);
    Onset first = {INFINITY, INFINITY};
    for (size_t i = 0; i < joints.count && work_ok(couple->work); i++)
        for (Side side = SIDE_A; side <= SIDE_B; side++) {
            Vec place = joint_middle(couple, &joints.items[i], side);
            Onset onset = trail_passing(
                &(Trail){swing, !side, pose_undo(shape_pose_at(&swing->shapes[side], t), place)}, t);
            first = onset.t < first.t ? onset : first;
        }
    LIST_FREE(&joints);
    return first;
}
