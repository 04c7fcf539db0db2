#include "query/pass_through.h"
#include "contact/classify.h"
#include "contact/side_change.h"

/* A point of one shape, watched from the other. */
typedef struct Trajectory {
    const RelativeMotion *motion;
    Side watcher;
    Vec point;
} Trajectory;

static Vec trajectory_at(const Trajectory *trajectory, double t) {
    return pose_apply(motion_moment(trajectory->motion, t).seen_from[trajectory->watcher], trajectory->point);
}

static bool is_off_outline(const Trajectory *trajectory, double t, double bands) {
    Tracing tracing;
    Vec point = trajectory_at(trajectory, t);
    const PosedPair *initial = &trajectory->motion->initial.pair;
    PosedPair probe = {{posed_identity(trace_spans(&tracing, (Vec[]){point, point}, NULL, 1)),
                        initial->posed[trajectory->watcher]},
                       bands * initial->band,
                       initial->budget};
    return classify(&probe) == COLLIDE_APART;
}

/* A time near t, toward `limit`, at which the point is off the outline; or NAN. */
static double time_off(const Trajectory *trajectory, double t, double limit) {
    double step = max2(SAME_PLACE_BANDS * motion_band(trajectory->motion) / trajectory->motion->speed,
                       2 * UNIT_RESOLUTION);
    double time = t;
    while (time != limit) {
        time = limit > t ? min2(t + step, limit) : max2(t - step, limit);
        step *= 4;
        if (is_off_outline(trajectory, time, time == limit ? 1 : CLEAR_BANDS))
            return time;
    }
    return NAN;
}

/* Of the polyline through the point's places at three times. */
static SideChange change_over(const Trajectory *trajectory, double first, double middle, double last) {
    Vec points[3] = {trajectory_at(trajectory, first), trajectory_at(trajectory, middle),
                     trajectory_at(trajectory, last)};
    return side_change(&trajectory->motion->initial.pair, trajectory->watcher, points, NULL, 2, 0);
}

static Onset trajectory_pass_through(const Trajectory *trajectory, double t) {
    double before = time_off(trajectory, t, 0), after = isnan(before) ? NAN : time_off(trajectory, t, 1);
    if (isnan(after))
        return (Onset){INFINITY, INFINITY};
    SideChange whole = change_over(trajectory, before, t, after);
    if (!whole.ends_across || whole.meets_end) /* round an end is not through */
        return (Onset){INFINITY, INFINITY};
    double low = before, high = after;
    while (high - low > UNIT_RESOLUTION) {
        double middle = 0.5 * (low + high);
        if (change_over(trajectory, before, min2(t, middle), middle).ends_across)
            high = middle;
        else
            low = middle;
    }
    return (Onset){low, after};
}

Onset motion_pass_through(RelativeMotion *motion, double t) {
    PosedPair wide = posed_pair_with_band(motion_at(motion, t), WIDE_BANDS * motion_band(motion));
    const PosedPair *pair = &wide;
    EdgeIntersections intersections;
    LIST_INIT(&intersections);
    edge_intersections_gather(&intersections, pair, false);
    Onset first = {INFINITY, INFINITY};
    for (size_t i = 0; i < intersections.count && budget_ok(pair->budget); i++)
        for (Side side = SIDE_A; side <= SIDE_B; side++) {
            if (!point_can_pass(posed_pair_kind(pair, intersections.items[i].edges, side)))
                continue;
            Vec place = edge_intersection_middle(pair, &intersections.items[i], side);
            Onset onset = trajectory_pass_through(
                &(Trajectory){motion, !side, pose_undo(motion_frame(motion, side, t), place)}, t);
            first = onset.t < first.t ? onset : first;
        }
    LIST_FREE(&intersections);
    return first;
}
