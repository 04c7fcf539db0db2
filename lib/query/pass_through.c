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

/* The point at t as side A, and the watcher as side B. */
static PosedPair probe_at(Tracing *tracing, const Trajectory *trajectory, double t, double bands) {
    Vec point = trajectory_at(trajectory, t);
    const PosedPair *initial = &trajectory->motion->initial.pair;
    return (PosedPair){{posed_identity(trace_spans(tracing, (Vec[]){point, point}, NULL, 1)),
                        initial->posed[trajectory->watcher]},
                       bands * initial->band,
                       initial->budget};
}

static bool is_off_outline(const Trajectory *trajectory, double t, double bands) {
    Tracing tracing;
    PosedPair probe = probe_at(&tracing, trajectory, t, bands);
    return classify(&probe) == COLLIDE_APART;
}

static bool is_at_free_end(const Trajectory *trajectory, double t) {
    Tracing tracing;
    PosedPair probe = probe_at(&tracing, trajectory, t, SAME_PLACE_BANDS);
    EdgeIntersections near;
    LIST_INIT(&near);
    edge_intersections_gather(&near, &probe, false);
    bool is_at_end = false;
    for (const EdgeIntersection *at = near.items; at < near.items + near.count; at++)
        for (int end = 0; end < 2; end++)
            is_at_end |= at->where.near_end[SIDE_B][end] &&
                         outline_neighbour(probe.posed[SIDE_B].outline, at->edges.of[SIDE_B], end) == NO_EDGE;
    LIST_FREE(&near);
    return is_at_end;
}

/* Whether the point runs along the outline from the time `on`, and off a free end before the time `off`. The
 * chord of such a run misses that end if the outline is curved. */
static bool runs_off_end(const Trajectory *trajectory, double on, double off) {
    double time_per_band = motion_band(trajectory->motion) / trajectory->motion->speed;
    if (fabs(off - on) <= VELOCITY_BANDS * time_per_band)
        return false;
    while (fabs(off - on) > max2(time_per_band, UNIT_RESOLUTION)) {
        double middle = 0.5 * (on + off);
        if (is_off_outline(trajectory, middle, CLEAR_BANDS))
            off = middle;
        else
            on = middle;
    }
    return is_at_free_end(trajectory, on);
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

/* A solid that is thinner than the band is entered and left within one contact, so its crossings cancel. That
 * takes so little time that the point moves straight, and is judged as in a linear sweep. */
static Onset through_sliver(const Trajectory *trajectory, double before, double after) {
    const RelativeMotion *motion = trajectory->motion;
    double span = after - before, turning = fabs(motion->rates[SIDE_A]) + fabs(motion->rates[SIDE_B]);
    if (span * span * motion->speed * turning > TIE_SHARE * motion_band(motion))
        return (Onset){INFINITY, INFINITY};
    Vec points[2] = {trajectory_at(trajectory, before), trajectory_at(trajectory, after)};
    double share = side_change(&motion->initial.pair, trajectory->watcher, points, NULL, 1, 0).first;
    return share <= 1 ? (Onset){before + share * span, after} : (Onset){INFINITY, INFINITY};
}

static Onset trajectory_pass_through(const Trajectory *trajectory, double t) {
    double before = time_off(trajectory, t, 0), after = isnan(before) ? NAN : time_off(trajectory, t, 1);
    if (isnan(after))
        return (Onset){INFINITY, INFINITY};
    const PosedPair *initial = &trajectory->motion->initial.pair;
    SideChange whole =
        may_pass_through(initial) ? change_over(trajectory, before, t, after) : (SideChange){0};
    if (!whole.ends_across)
        return through_sliver(trajectory, before, after);
    if (whole.meets_end || runs_off_end(trajectory, t, before) || runs_off_end(trajectory, t, after))
        return (Onset){INFINITY, INFINITY}; /* round an end is not through */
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
