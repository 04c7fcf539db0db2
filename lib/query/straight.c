/* The contact tracks cut B's path into stretches, and the relation is the same all along each. */
#include "query/straight.h"
#include "core/classify.h"
#include "core/contact.h"

typedef LIST(double, 32) Times;

static double time_along(const Track *path, Vec point) {
    double length = track_along(path, path->ends[1]);
    return length > 0 ? clamp(track_along(path, point) / length, 0, 1) : 0;
}

/* When a meeting with the path begins (limit 0) or ends. One that holds an end of the path is at that end. */
static double time_of(const Track *path, const Meeting *meeting, int limit) {
    if (meeting->near_end[SIDE_A][limit])
        return limit;
    if (meeting->near_end[SIDE_A][!limit] && !meeting->shared)
        return !limit;
    return time_along(path, meeting->on[SIDE_A][limit]);
}

static int compare_times(const void *a, const void *b) {
    return compare_numbers(*(const double *)a, *(const double *)b);
}

static void find_stops(const Couple *couple, Vec move, Times *stops) {
    Track path = track_straight(vec(0, 0), move, vec_unit(move));
    CellWalk walk;
    cell_walk_moving(&walk, couple, move, couple->band);
    for (Cell cell; cell_walk_next(&walk, &cell);) {
        Track tracks[MAX_CONTACT_TRACKS];
        int count = contact_tracks(couple, cell, CONTACTS_RESTING, tracks);
        for (int i = 0; i < count; i++) {
            Meeting meetings[MAX_MEETINGS];
            int meeting_count = tracks_meet(&path, &tracks[i], couple->band, meetings);
            for (int m = 0; m < 2 * meeting_count; m++)
                LIST_PUSH(stops, time_of(&path, &meetings[m / 2], m % 2), couple->work);
        }
    }
    LIST_SORT(stops, compare_times);
    double rounding = couple->band / 64, length = vec_length(move);
    size_t kept = 0;
    for (size_t i = 0; i < stops->count; i++)
        if (kept == 0 || (stops->items[i] - stops->items[kept - 1]) * length > rounding)
            stops->items[kept++] = stops->items[i];
    stops->count = kept;
}

/* When a point that makes this move first gets from one side of the body's outline to the other. */
static double crossing_time(const Couple *couple, const Body *body, Vec from, Vec move) {
    Tracing tracing;
    Vec direction = vec_unit(move);
    Couple probe = *couple;
    probe.bodies[SIDE_A] =
        body_of_outline(trace_spans(&tracing, (Vec[]){from, vec_add(from, move)}, &direction, 1));
    probe.bodies[SIDE_B] = *body;
    Track path = body_edge(&probe.bodies[SIDE_A], 0);
    Joints joints;
    LIST_INIT(&joints);
    joints_gather(&joints, &probe, false);
    joints_cluster(&joints, &probe);
    double first = INFINITY;
    for (size_t i = 0; i < joints.count && work_spend(couple->work, 1); i++) {
        if (joints.items[i].cluster != i || !joint_crosses(&joints, i))
            continue;
        double last = 0;
        for (size_t j = 0; j < joints.count; j++)
            if (joints.items[j].cluster == i)
                last = max2(last, time_along(&path, joints.items[j].meeting.on[SIDE_A][1]));
        work_spend(couple->work, (int64_t)joints.count / 4);
        first = min2(first, last);
    }
    LIST_FREE(&joints);
    return first;
}

/* A point passes through a segment without overlapping it at any instant. So the points that touch at time t
 * are followed along the whole move, to see whether one changes sides. */
static double passing_time(const Couple *couple, Vec move, double t) {
    Couple moved = couple_shifted(couple, vec_scale(move, t));
    Joints joints;
    LIST_INIT(&joints);
    joints_gather(&joints, &moved, false);
    double first = INFINITY;
    for (size_t i = 0; i < joints.count && first > t && work_ok(couple->work); i++)
        for (Side side = SIDE_A; side <= SIDE_B; side++) {
            if (outline_is_pinched(couple_outline(couple, side), joints.items[i].cell.of[side]))
                continue; /* a spike has no inside, so its tip only touches what it passes */
            Vec own_move = side == SIDE_B ? move : vec_neg(move);
            Vec start = vec_step(joint_middle(&moved, &joints.items[i], side), own_move, -t);
            first = min2(first, crossing_time(&moved, &moved.bodies[!side], start, own_move));
        }
    LIST_FREE(&joints);
    return first;
}

static collide_relation relation_at(const Couple *couple, Vec move, double t) {
    Couple moved = couple_shifted(couple, vec_scale(move, t));
    return classify(&moved);
}

/* The last stretch has an open end, where a slow sinking is deepest. */
static collide_relation relation_after(const Couple *couple, Vec move, const Times *stops, size_t index) {
    bool is_last = index + 1 == stops->count;
    double from = stops->items[index], to = is_last ? 1 : stops->items[index + 1];
    collide_relation relation = from < to ? relation_at(couple, move, 0.5 * (from + to)) : COLLIDE_TOUCH;
    if (is_last && relation == COLLIDE_TOUCH && relation_at(couple, move, 1) == COLLIDE_OVERLAP)
        return COLLIDE_OVERLAP;
    return relation;
}

static Passage follow(const Couple *couple, Vec move, const Times *stops, bool from_start, bool touch_stops) {
    bool thin = !couple_outline(couple, SIDE_A)->solid && !couple_outline(couple, SIDE_B)->solid;
    double through = INFINITY, same_time = 4 * couple->band / vec_length(move);
    for (size_t i = 0; i < stops->count && work_ok(couple->work); i++) {
        double t = stops->items[i];
        if (through < t - same_time)
            break;
        collide_relation after = relation_after(couple, move, stops, i);
        if (after == COLLIDE_OVERLAP)
            return (Passage){COLLIDE_OVERLAP, t, false};
        if (t > 0 && t < 1 && (thin || after == COLLIDE_APART)) /* a solid may be thinner than the band */
            through = min2(through, passing_time(couple, move, t));
        if (touch_stops && !from_start && through > t + same_time)
            return (Passage){COLLIDE_TOUCH, t, false};
        from_start &= after != COLLIDE_APART;
    }
    if (through <= 1)
        return (Passage){COLLIDE_OVERLAP, through, true};
    if (stops->count == 0 || touch_stops)
        return (Passage){COLLIDE_APART, 1, false};
    return (Passage){COLLIDE_TOUCH, stops->items[0], false};
}

Passage passage_straight(const Couple *couple, Vec move, bool starts_touching, bool touch_stops) {
    Times stops = {0};
    LIST_INIT(&stops);
    if (starts_touching)
        LIST_PUSH(&stops, 0, couple->work);
    find_stops(couple, move, &stops);
    Passage passage = follow(couple, move, &stops, starts_touching, touch_stops);
    LIST_FREE(&stops);
    return passage;
}
