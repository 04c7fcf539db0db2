#include "query/pass_through.h"
#include "contact/classify.h"

/* A point of one shape, watched from the other. */
typedef struct Trajectory {
    const RelativeMotion *motion;
    Side watcher;
    Vec point;
} Trajectory;

static Vec trajectory_at(const Trajectory *trajectory, double t) {
    return pose_apply(motion_moment(trajectory->motion, t).seen_from[trajectory->watcher], trajectory->point);
}

static PosedPair trajectory_pair(const Trajectory *trajectory, const Vec *points, uint32_t span_count,
                                 Tracing *tracing) {
    PosedPair pair = trajectory->motion->initial.pair;
    pair.posed[SIDE_B] = pair.posed[trajectory->watcher];
    pair.posed[SIDE_A] = posed_identity(trace_spans(tracing, points, NULL, span_count));
    return pair;
}

/* A time near t, toward `limit`, at which the point is off the outline; or NAN. */
static double time_off(const Trajectory *trajectory, double t, double limit) {
    double step = max2(4 * motion_band(trajectory->motion) / trajectory->motion->speed, 0x1p-52);
    double time = t;
    while (time != limit) {
        time = limit > t ? min2(t + step, limit) : max2(t - step, limit);
        step *= 4;
        Tracing tracing;
        Vec point = trajectory_at(trajectory, time);
        PosedPair pair = trajectory_pair(trajectory, (Vec[]){point, point}, 1, &tracing);
        pair.band *= time == limit ? 1 : 2;
        if (classify(&pair) == COLLIDE_APART)
            return time;
    }
    return NAN;
}

/* Whether the point's places at three times lead from one side to the other. With `clear_of_ends`, a way that
 * touches an end of the outline does not count. */
static bool changes_side(const Trajectory *trajectory, const double times[3], bool clear_of_ends) {
    Vec points[3] = {trajectory_at(trajectory, times[0]), trajectory_at(trajectory, times[1]),
                     trajectory_at(trajectory, times[2])};
    Tracing tracing;
    PosedPair pair = trajectory_pair(trajectory, points, 2, &tracing);
    EdgeIntersections intersections;
    LIST_INIT(&intersections);
    edge_intersections_gather(&intersections, &pair, false);
    if (clear_of_ends)
        edge_intersections_cluster(&intersections, &pair);
    int degree = 0;
    bool loose = false;
    for (size_t i = 0; i < intersections.count; i++) {
        degree += intersections.items[i].where.degree;
        loose |= intersections.items[i].loose;
    }
    LIST_FREE(&intersections);
    return degree != 0 && !loose;
}

static Onset trajectory_pass_through(const Trajectory *trajectory, double t) {
    double before = time_off(trajectory, t, 0), after = isnan(before) ? NAN : time_off(trajectory, t, 1);
    if (isnan(after) || !changes_side(trajectory, (double[]){before, t, after}, true))
        return (Onset){INFINITY, INFINITY};
    double low = before, high = after;
    while (high - low > 0x1p-53) {
        double middle = 0.5 * (low + high);
        if (changes_side(trajectory, (double[]){before, min2(t, middle), middle}, false))
            high = middle;
        else
            low = middle;
    }
    return (Onset){low, after};
}

Onset motion_pass_through(RelativeMotion *motion, double t) {
    /* Wide enough for all that the timeline calls contact. */
    PosedPair wide = posed_pair_with_band(motion_at(motion, t), 1.5 * motion_band(motion));
    const PosedPair *pair = &wide;
    EdgeIntersections intersections;
    LIST_INIT(&intersections);
    edge_intersections_gather(&intersections, pair, false);
    Onset first = {INFINITY, INFINITY};
    for (size_t i = 0; i < intersections.count && budget_ok(pair->budget); i++)
        for (Side side = SIDE_A; side <= SIDE_B; side++) {
            Vec place = edge_intersection_middle(pair, &intersections.items[i], side);
            Onset onset = trajectory_pass_through(
                &(Trajectory){motion, !side, pose_undo(shape_pose_at(&motion->shapes[side], t), place)}, t);
            first = onset.t < first.t ? onset : first;
        }
    LIST_FREE(&intersections);
    return first;
}
