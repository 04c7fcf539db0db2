/* Time of impact of a linear move: a ray cast against the Minkowski difference. The contact tracks cut B's
 * trajectory into stretches, and the relation is the same all along each, so each is classified once. */
#include "query/impact_linear.h"
#include "contact/classify.h"
#include "contact/minkowski.h"
#include "contact/side_change.h"

/* When an intersection with the trajectory begins (limit 0) or ends. One that holds an end of the trajectory
 * is at that end. */
static double time_of(const Track *trajectory, const Intersection *intersection, int limit) {
    if (intersection->near_end[SIDE_A][limit])
        return limit;
    if (intersection->near_end[SIDE_A][!limit] && !intersection->shared)
        return !limit;
    return track_share(trajectory, intersection->on[SIDE_A][limit]);
}

void edge_contact_times(const PosedPair *pair, EdgePair edges, const Track *trajectory, Times *stops) {
    Track tracks[MAX_CONTACT_TRACKS];
    int count = contact_tracks(pair, edges, TRACKS_RESTING, tracks);
    for (int i = 0; i < count; i++) {
        Intersection intersections[MAX_INTERSECTIONS];
        int intersection_count = tracks_intersect(trajectory, &tracks[i], pair->band, intersections);
        for (int m = 0; m < 2 * intersection_count; m++)
            LIST_PUSH(stops, time_of(trajectory, &intersections[m / 2], m % 2), pair->budget);
    }
}

void contact_times(const PosedPair *pair, Vec move, Times *stops) {
    Track trajectory = track_of_span(vec(0, 0), move);
    EdgeWalk walk;
    edge_walk_moving(&walk, pair, move, pair->band);
    for (EdgePair edges; edge_walk_next(&walk, &edges);)
        edge_contact_times(pair, edges, &trajectory, stops);
    LIST_SORT(stops, compare_doubles);
    double rounding = NOISE_SHARE * pair->band, length = vec_length(move);
    size_t kept = 0;
    for (size_t i = 0; i < stops->count; i++)
        if (kept == 0 || (stops->items[i] - stops->items[kept - 1]) * length > rounding)
            stops->items[kept++] = stops->items[i];
    stops->count = kept;
}

/* When a point of one side, which starts at `start`, gets to the far side of the other outline. */
static double crossing_time(const PosedPair *pair, Side side, Vec start, Vec move, const Trail *trail) {
    double sense = side == SIDE_B ? 1 : -1;
    Vec points[MAX_TRAIL + 2], directions[MAX_TRAIL + 1];
    uint32_t past = trail->count;
    for (uint32_t i = 0; i < past; i++) {
        Vec next = i + 1 < past ? trail->places[i + 1] : vec(0, 0);
        points[i] = vec_step(start, trail->places[i], sense);
        directions[i] = vec_unit(vec_scale(vec_sub(next, trail->places[i]), sense));
    }
    points[past] = start;
    points[past + 1] = vec_step(start, move, sense);
    directions[past] = vec_unit(vec_scale(move, sense));
    return side_change(pair, !side, points, directions, past + 1, past).first - past;
}

/* A point passes through a segment without overlapping it at any instant. So the points that touch at time t
 * are followed along the whole move, and the earliest to change sides counts, whatever their order. */
static double passing_time(const PosedPair *pair, Vec move, const Trail *trail, double t) {
    PosedPair moved = posed_pair_shifted(pair, vec_scale(move, t));
    EdgeIntersections intersections;
    LIST_INIT(&intersections);
    edge_intersections_gather(&intersections, &moved, false);
    double first = INFINITY;
    for (size_t i = 0; i < intersections.count && budget_ok(pair->budget); i++)
        for (Side side = SIDE_A; side <= SIDE_B; side++) {
            if (!point_can_pass(posed_pair_kind(pair, intersections.items[i].edges, side)))
                continue;
            Vec start = vec_step(edge_intersection_middle(&moved, &intersections.items[i], side), move,
                                 side == SIDE_B ? -t : t);
            first = min2(first, crossing_time(&moved, side, start, move, trail));
        }
    LIST_FREE(&intersections);
    return first;
}

static collide_relation relation_at(const PosedPair *pair, Vec move, double t) {
    PosedPair moved = posed_pair_shifted(pair, vec_scale(move, t));
    return classify(&moved);
}

/* A stretch that is sunk by most of a band at its middle may have passed under a corner of the tracks by just
 * over one, with no stop, and be deep beyond that corner. The stops of a wider band cut it there. */
static bool hides_overlap(const PosedPair *pair, Vec move, double from, double to) {
    PosedPair fine = posed_pair_with_band(pair, TIE_SHARE * pair->band),
              wide = posed_pair_with_band(pair, SAME_PLACE_BANDS * pair->band);
    if (relation_at(&fine, move, 0.5 * (from + to)) != COLLIDE_OVERLAP)
        return false;
    Times cuts = {0};
    LIST_INIT(&cuts);
    contact_times(&wide, move, &cuts);
    LIST_PUSH(&cuts, to, pair->budget);
    bool hides = false;
    for (size_t i = 0; i < cuts.count && !hides; i++) {
        double next = clamp(cuts.items[i], from, to);
        hides = from < next && relation_at(pair, move, 0.5 * (from + next)) == COLLIDE_OVERLAP;
        from = next;
    }
    LIST_FREE(&cuts);
    return hides;
}

/* The last stretch has an open end, where a slow sinking is deepest. */
static collide_relation relation_after(const PosedPair *pair, Vec move, const Times *stops, size_t index) {
    bool is_last = index + 1 == stops->count;
    double from = stops->items[index], to = is_last ? 1 : stops->items[index + 1];
    collide_relation relation = from < to ? relation_at(pair, move, 0.5 * (from + to)) : COLLIDE_TOUCH;
    if (is_last && relation == COLLIDE_TOUCH && relation_at(pair, move, 1) == COLLIDE_OVERLAP)
        return COLLIDE_OVERLAP;
    return relation == COLLIDE_TOUCH && from < to && hides_overlap(pair, move, from, to) ? COLLIDE_OVERLAP
                                                                                         : relation;
}

/* The stretch before an overlap may sink so slowly that it is still within the band at its middle, as where a
 * ball rolls into a shallow notch. If it ends deeper, the overlap began with it. */
static double sinking_began(const PosedPair *pair, Vec move, const Times *stops, size_t index) {
    double t = stops->items[index], earlier = index > 0 ? stops->items[index - 1] : t;
    PosedPair fine = posed_pair_with_band(pair, pair->band / CLEAR_BANDS);
    bool sinks = earlier < t && relation_at(&fine, move, 0.5 * (earlier + t)) == COLLIDE_OVERLAP &&
                 relation_at(pair, move, t) == COLLIDE_OVERLAP;
    return sinks ? earlier : t;
}

bool is_at_wall(const PosedPair *pair) {
    if (!may_pass_through(pair))
        return false;
    EdgeIntersections intersections;
    LIST_INIT(&intersections);
    edge_intersections_gather(&intersections, pair, false);
    bool touch = false;
    for (const EdgeIntersection *at = intersections.items; at < intersections.items + intersections.count;
         at++)
        touch |= posed_pair_kind(pair, at->edges, SIDE_A) != CHAIN_SOLID &&
                 posed_pair_kind(pair, at->edges, SIDE_B) != CHAIN_SOLID;
    LIST_FREE(&intersections);
    return touch;
}

static bool is_at_wall_at(const PosedPair *pair, Vec move, double t) {
    PosedPair moved = posed_pair_shifted(pair, vec_scale(move, t));
    PosedPair wide = posed_pair_with_band(&moved, WIDE_BANDS * pair->band);
    return is_at_wall(&wide);
}

static Impact follow(const PosedPair *pair, Vec move, const Trail *trail, const Times *stops, bool from_start,
                     bool touch_stops) {
    bool thin = may_pass_through(pair);
    double through = INFINITY, same_time = SAME_PLACE_BANDS * pair->band / vec_length(move);
    for (size_t i = 0; i < stops->count && budget_ok(pair->budget); i++) {
        double t = stops->items[i];
        if (through < t - same_time)
            break;
        collide_relation after = relation_after(pair, move, stops, i);
        if (after == COLLIDE_OVERLAP)
            return (Impact){COLLIDE_OVERLAP, sinking_began(pair, move, stops, i), false};
        bool may_pass = t > 0 && after == COLLIDE_APART; /* a solid may be thinner than the band */
        if (t < 1 && (may_pass || (thin && (t > 0 || trail->count > 0) && is_at_wall_at(pair, move, t))))
            through = min2(through, passing_time(pair, move, trail, t));
        if (touch_stops && !from_start && through > t + same_time)
            return (Impact){COLLIDE_TOUCH, t, false};
        from_start &= after != COLLIDE_APART;
    }
    if (through <= 1)
        return (Impact){COLLIDE_OVERLAP, through, true};
    if (stops->count == 0 || touch_stops)
        return (Impact){COLLIDE_APART, 1, false};
    return (Impact){COLLIDE_TOUCH, stops->items[0], false};
}

Impact impact_linear(const PosedPair *pair, Vec move, const Trail *trail, bool starts_touching,
                     bool touch_stops) {
    static const Trail none = {.count = 0};
    Times stops = {0};
    LIST_INIT(&stops);
    if (starts_touching)
        LIST_PUSH(&stops, 0, pair->budget);
    contact_times(pair, move, &stops);
    Impact impact = follow(pair, move, trail ? trail : &none, &stops, starts_touching, touch_stops);
    LIST_FREE(&stops);
    return impact;
}
