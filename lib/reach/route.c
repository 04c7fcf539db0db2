/* The flood's way runs along edges. An arc is followed by its chords or its tangents, halved until they are
 * free. String pulling then drops the corners that the route can do without. */
#include "reach/route.h"

#include "math/interval.h"
#include "query/impact_linear.h"
#include "query/query.h"

enum {
    MAX_HALVINGS = 12,
    MOST_LOST = 256,
    MAX_PULLS = 6,
    MOST_MISSES = 2, /* in a row, before a pull stops looking further ahead */
};

typedef struct Router {
    const Space *space;
    Budget *budget;
    double lift; /* how far to keep off an edge that may be inexact, or whose side matters */
    LIST(Vec, 32) points;
    Vec on_edge; /* the point that the last one was lifted from */
    int lost;    /* waypoints in a row that were out of sight. One in the tip of a horn is no loss */
} Router;

typedef struct RouteLeg {
    Track track;
    LIST(Interval, 16) contacts; /* as distances along it */
    Budget *budget;
} RouteLeg;

static bool add_contact(void *context, uint32_t edge, const Intersection *where) {
    (void)edge;
    RouteLeg *leg = context;
    Interval along = {track_along(&leg->track, where->on[SIDE_A][0]),
                      track_along(&leg->track, where->on[SIDE_A][1])};
    LIST_PUSH(&leg->contacts, along, leg->budget);
    return where->degree == 0 || intersection_has_end(where, SIDE_A) || intersection_has_end(where, SIDE_B);
}

static int compare_contacts(const void *a, const void *b) {
    return compare_numbers(((const Interval *)a)->low, ((const Interval *)b)->low);
}

/* It crosses no edge, and each stretch between its contacts lies in a face that was reached. */
static bool stays_within_reach(const Router *router, Vec from, Vec to) {
    RouteLeg leg = {.track = track_of_span(from, to), .budget = router->budget};
    LIST_INIT(&leg.contacts);
    bool stays =
        space_intersect(router->space, &(TrackSearch){&leg.track, add_contact, &leg, router->budget});
    double length = vec_distance(from, to), done = 0;
    if (stays && leg.contacts.count > 0) {
        LIST_PUSH(&leg.contacts, ((Interval){length, length}), router->budget);
        LIST_SORT(&leg.contacts, compare_contacts);
    }
    for (size_t i = 0; stays && i < leg.contacts.count; i++) {
        Interval contact = leg.contacts.items[i];
        Vec middle = vec_step(from, leg.track.axis, (done + contact.low) / 2);
        stays = contact.low - done <= router->space->band ||
                space_locate(router->space, middle, router->budget).half != NO_HALF_EDGE;
        done = max2(done, contact.high);
    }
    LIST_FREE(&leg.contacts);
    return stays;
}

static bool sweeps_freely(const Space *space, Vec from, Vec to, double bands, Budget *budget) {
    PosedPair pair = space_pair(space, from, budget);
    pair.band *= bands;
    return !space->ground.posed.outline || vec_equal(from, to) ||
           impact_linear(&pair, vec_sub(to, from), NULL, true, false).relation != COLLIDE_OVERLAP;
}

/* From a move that can be reached. */
static bool leg_is_free(const Router *router, Vec from, Vec to) {
    return stays_within_reach(router, from, to) &&
           (router->lift == 0 || sweeps_freely(router->space, from, to, 1, router->budget));
}

static Vec last_point(const Router *router) {
    return router->points.items[router->points.count - 1];
}

/* A corner on the line between its neighbours is dropped at once, and so is a turn straight back. */
static void add_point(Router *router, Vec point) {
    for (; router->points.count > 1; router->points.count--) {
        Vec before = router->points.items[router->points.count - 2];
        if (vec_cross(vec_sub(last_point(router), before), vec_sub(point, before)) != 0)
            break;
    }
    if (!vec_equal(point, last_point(router)))
        LIST_PUSH(&router->points, point, router->budget);
}

static bool go_straight(Router *router, Vec to) {
    bool is_free = leg_is_free(router, last_point(router), to);
    if (is_free)
        add_point(router, to);
    return is_free;
}

/* A point of an edge, and one beside it that is preferred. */
typedef struct Waypoint {
    Vec exact, lifted;
} Waypoint;

static bool go_to_waypoint(Router *router, Waypoint to) {
    bool arrives =
        go_straight(router, to.lifted) || (!vec_equal(to.exact, to.lifted) && go_straight(router, to.exact));
    router->on_edge = arrives ? to.exact : router->on_edge;
    router->lost = arrives ? 0 : router->lost;
    return arrives;
}

/* Along a way that is straight and free. It may graze a wall, and then leaves no room for the lift. */
static void go_plainly(Router *router, Waypoint to) {
    if (router->lift == 0 && router->lost == 0)
        add_point(router, to.exact);
    else if (!go_to_waypoint(router, to) &&
             !(go_straight(router, router->on_edge) && go_to_waypoint(router, to)))
        router->lost++;
}

static bool go_by_way_of(Router *router, Vec corner, Waypoint to) {
    return leg_is_free(router, to.lifted, corner) && go_straight(router, corner) &&
           go_to_waypoint(router, to);
}

/* Along a half-edge's track, which has the free face on its left. */
static void go_round(Router *router, const Track *track, const Sample ends[2], Waypoint to, int halvings) {
    if (router->lost >= MOST_LOST || go_to_waypoint(router, to))
        return;
    Sample middle = track_sample(track, (ends[0].slope + ends[1].slope) / 2, NULL);
    Vec lift = vec_scale(vec_left(middle.tangent), router->lift), triangle[3];
    Track piece = track_between(track, &ends[0], &ends[1]);
    track_triangle(&piece, triangle);
    if (middle.radius < 0 && (go_by_way_of(router, vec_add(triangle[2], lift), to) ||
                              (router->lift > 0 && go_by_way_of(router, triangle[2], to))))
        return;
    if (halvings == MAX_HALVINGS) {
        router->lost++;
        return;
    }
    go_round(router, track, (Sample[]){ends[0], middle},
             (Waypoint){middle.point, vec_add(middle.point, lift)}, halvings + 1);
    go_round(router, track, (Sample[]){middle, ends[1]}, to, halvings + 1);
}

static void go_along(Router *router, HalfEdge half, Vec from, Waypoint to) {
    if (!half_is_curved(router->space, half)) {
        go_plainly(router, to);
        return;
    }
    Track track = half_track(router->space, half);
    Sample ends[2] = {track_at(&track, track_along(&track, from)),
                      track_at(&track, track_along(&track, to.exact))};
    go_round(router, &track, ends, to, 0);
}

static bool needs_lift(const Router *router, HalfEdge half) {
    return router->lift > 0 && !half_is_passage(router->space, half) &&
           (space_has_thin_body(router->space) || half_is_curved(router->space, half));
}

static Waypoint at_vertex(const Router *router, HalfEdge half) {
    const Space *space = router->space;
    Vec vertex = half_origin(space, half);
    bool lifts = !half_is_passage(space, half) &&
                 (needs_lift(router, half) || needs_lift(router, half_before(space, half)));
    return (Waypoint){vertex, lifts ? space_point_beside(space, half, false, router->lift) : vertex};
}

static Waypoint on_edge(const Router *router, HalfEdge half, Vec point) {
    if (!needs_lift(router, half))
        return (Waypoint){point, point};
    Track track = half_track(router->space, half);
    Vec tangent = track_at(&track, track_along(&track, point)).tangent;
    return (Waypoint){point, vec_step(point, vec_left(tangent), router->lift)};
}

/* The foot of an upright line is lifted along that line, as it may graze a wall on either side. */
static Waypoint on_floor(const Router *router, HalfEdge half, Vec above) {
    Waypoint foot = on_edge(router, half, half_under(router->space, half, above));
    double rise = max2(foot.lifted.y - foot.exact.y, TINY_LENGTH);
    if (needs_lift(router, half))
        foot.lifted = vec(
            above.x, min2(foot.exact.y + router->lift * router->lift / rise, (foot.exact.y + above.y) / 2));
    return foot;
}

static void take_step(Router *router, HalfEdge half) {
    const Space *space = router->space;
    HalfEdge parent = space->visits[half].parent;
    Vec from = parent != NO_HALF_EDGE ? half_origin(space, parent) : vec(0, 0);
    Waypoint to = at_vertex(router, half);
    switch (space->visits[half].step) {
    case STEP_NONE:
    case STEP_ACROSS:
        go_plainly(router, (Waypoint){from, from});
        go_plainly(router, to);
        break;
    case STEP_FORWARD:
        go_along(router, parent, from, to);
        break;
    case STEP_BACK:
        go_along(router, half, from, to);
        break;
    case STEP_DOWN: {
        Waypoint foot = on_floor(router, half, from);
        go_plainly(router, foot);
        go_along(router, half, foot.exact, to);
        break;
    }
    case STEP_UP:
        go_along(router, parent, from, on_floor(router, parent, to.exact));
        go_plainly(router, to);
        break;
    }
}

static void open_router(Router *router, const Space *space, Budget *budget) {
    double lift = max2(4 * space->fit_error, space_has_thin_body(space) ? MARGIN_BANDS * space->band : 0);
    *router = (Router){.space = space, .budget = budget, .lift = lift};
    LIST_INIT(&router->points);
    LIST_PUSH(&router->points, vec(0, 0), budget);
}

static void follow_flood(Router *router, HalfEdge last) {
    LIST(HalfEdge, 32) way;
    LIST_INIT(&way);
    for (HalfEdge half = last; half != NO_HALF_EDGE; half = router->space->visits[half].parent)
        LIST_PUSH(&way, half, router->budget);
    for (size_t i = way.count; i-- > 0 && router->lost < MOST_LOST && budget_spend(router->budget, 1);)
        take_step(router, way.items[i]);
    LIST_FREE(&way);
}

/* The furthest point that is found to be in sight of one, by strides that double. */
static size_t look_ahead(const Router *router, Vec before, size_t from) {
    const Vec *points = router->points.items;
    size_t last = router->points.count - 1, seen = from + 1, tried = seen;
    for (size_t stride = 1, misses = 0; tried < last && misses < MOST_MISSES; stride *= 2) {
        tried = from + 1 + stride < last ? from + 1 + stride : last;
        bool is_free = leg_is_free(router, points[from], points[tried]) &&
                       space_keeps_side(router->space, before, points[from], points[tried], router->budget) &&
                       (tried == last || space_keeps_side(router->space, points[from], points[tried],
                                                          points[tried + 1], router->budget));
        seen = is_free ? tried : seen;
        misses = is_free ? 0 : misses + 1;
    }
    return seen;
}

static void pull_string(Router *router) {
    size_t before = SIZE_MAX;
    for (int pull = 0; pull < MAX_PULLS && router->points.count < before - before / 16; pull++) {
        before = router->points.count;
        size_t kept = 1;
        for (size_t at = 0; at + 1 < before; kept++) {
            at = look_ahead(router, router->points.items[kept > 1 ? kept - 2 : 0], at);
            router->points.items[kept] = router->points.items[at];
        }
        router->points.count = kept;
    }
}

/* Snapping may have moved an edge by about a band, so a leg also passes at a wider one. */
static inline bool route_is_free(const Router *router) {
    Budget budget = budget_start();
    for (const Vec *at = router->points.items; at + 1 < router->points.items + router->points.count; at++)
        if (!sweeps_freely(router->space, at[0], at[1], 1, &budget) &&
            !sweeps_freely(router->space, at[0], at[1], SAME_PLACE_BANDS, &budget))
            return !budget_ok(&budget);
    return true;
}

static collide_points close_router(Router *router) {
    collide_points route = {NULL, 0};
    if (router->lost == 0 && budget_ok(router->budget)) {
        INVARIANT(route_is_free(router));
        route = points_copy(router->points.items, router->points.count, router->budget);
    }
    LIST_FREE(&router->points);
    return route;
}

collide_points route_to(const Space *space, Place place, Vec beyond, Budget *budget) {
    Router router;
    open_router(&router, space, budget);
    if (!go_straight(&router, place.move)) {
        follow_flood(&router, place.half);
        bool is_on_edge = vec_equal(place.move, place.foot);
        go_along(&router, place.half, half_origin(space, place.half),
                 (is_on_edge ? on_edge : on_floor)(&router, place.half, place.move));
        if (!is_on_edge)
            go_plainly(&router, (Waypoint){place.move, place.move});
        else /* a move on a fitted edge may overlap, and the route then ends beside it */
            go_to_waypoint(&router, (Waypoint){place.move, place.move});
    }
    if (router.lost == 0)
        pull_string(&router);
    if (!vec_equal(beyond, place.move))
        LIST_PUSH(&router.points, beyond, budget);
    return close_router(&router);
}

/* Ends the route at its first point from which the frame is in sight along an axis, at the nearest such side.
 */
static bool cut_short(Router *router) {
    Aabb frame = router->space->frame;
    for (size_t i = 0; i < router->points.count; i++) {
        Vec at = router->points.items[i], best = {INFINITY, INFINITY};
        Vec sides[] = {{frame.max.x, at.y}, {at.x, frame.max.y}, {frame.min.x, at.y}, {at.x, frame.min.y}};
        for (const Vec *side = sides; side < sides + 4; side++)
            if (vec_distance(at, *side) < vec_distance(at, best) && leg_is_free(router, at, *side))
                best = *side;
        if (best.x < INFINITY) {
            router->points.count = i + 1;
            add_point(router, best);
            return true;
        }
    }
    return false;
}

collide_points route_out(const Space *space, Budget *budget) {
    Router router;
    open_router(&router, space, budget);
    if (!cut_short(&router)) {
        follow_flood(&router, space->way_out);
        router.lost = cut_short(&router) ? 0 : router.lost;
        pull_string(&router);
    }
    return close_router(&router);
}
