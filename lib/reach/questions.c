/* What a reach is asked. The body touches a target at the start, or else first on one of their contact
 * tracks; and a track that meets no reached edge lies in one face, so that one of its ends speaks for it. */
#include "contact/classify.h"
#include "query/query.h"
#include "reach/route.h"
#include "width/convolution.h"

/* The place that the flood came to first, of those that would do. */
typedef struct Goal {
    const Space *space;
    Budget *budget;
    bool wants_first; /* otherwise any will do */
    bool is_at_start;
    Place place;
    Vec beyond;   /* as for route_to */
    Aabb outside; /* the moves beyond the frame that rays or lines leave in doubt */
} Goal;

static Goal goal_in(const Space *space, Budget *budget, bool wants_first) {
    return (Goal){space, budget, wants_first, .place.half = NO_HALF_EDGE, .outside = aabb_empty()};
}

static bool is_found(const Goal *goal) {
    return goal->is_at_start || goal->place.half != NO_HALF_EDGE;
}

static bool is_settled(const Goal *goal) {
    return goal->is_at_start || (is_found(goal) && !goal->wants_first);
}

static void offer(Goal *goal, Place place, Vec beyond) {
    const Visit *visits = goal->space->visits;
    if (place.half != NO_HALF_EDGE &&
        (goal->place.half == NO_HALF_EDGE || visits[place.half].rank < visits[goal->place.half].rank)) {
        goal->place = place;
        goal->beyond = beyond;
    }
}

/* Beyond the frame there is no ground but rays and lines. */
static void offer_move(Goal *goal, Vec move) {
    const Space *space = goal->space;
    Vec inside = space->way_out == NO_HALF_EDGE ? move : aabb_clamp(space->frame, move);
    goal->is_at_start |= vec_length(move) <= space->band;
    if (space->ground_list && !vec_equal(inside, move))
        goal->outside = aabb_with(goal->outside, move);
    else
        offer(goal, space_locate(space, inside, goal->budget), move);
}

static bool offer_contact(void *context, uint32_t edge, const Intersection *where) {
    Goal *goal = context;
    Vec move = where->on[SIDE_B][0];
    offer(goal, space_place_on(goal->space, edge, move), move);
    return !is_settled(goal);
}

static void offer_track(void *context, const SumTrack *sum) {
    Goal *goal = context;
    if (sum->is_backward || is_settled(goal))
        return;
    offer_move(goal, sum->track.ends[0]);
    if (!is_settled(goal))
        space_intersect(goal->space, &(TrackSearch){&sum->track, offer_contact, goal, goal->budget});
}

static void offer_target(Goal *goal, const Shape *target) {
    const Space *space = goal->space;
    Aabb body = space->body_shape->bounds;
    Aabb window = aabb_sum(body, space->frame);
    if (space->way_out != NO_HALF_EDGE && !shape_is_endless(target)) {
        window = aabb_union(window, target->bounds);
    } else if (space->way_out != NO_HALF_EDGE && space->ground_list) {
        Aabb moves = aabb_difference(
            endless_landmarks(target, space->ground_list, space->ground_count, goal->budget), body);
        if (!aabb_holds(space->frame, moves))
            goal->outside = moves;
    }
    Outlined outlined;
    OverlayFault fault;
    outlined_open(&outlined, &(UnionParts){.shapes = &target, .count = 1, .range = &window}, goal->budget,
                  &fault);
    if (outlined.posed.outline && budget_ok(goal->budget)) {
        PosedPair pair = {{outlined.posed, space->body.posed}, space->band, goal->budget};
        goal->is_at_start = classify(&pair) != COLLIDE_APART;
        Convolution convolution = {
            .band = space->band, .take = offer_track, .context = goal, .budget = goal->budget};
        convolution_open(&convolution, &space->body.posed, -1);
        convolve_outline(&convolution, &outlined.posed);
        convolution_close(&convolution);
    }
    outlined_close(&outlined);
}

typedef struct Question {
    const Shape *target; /* or NULL, to ask for `move` */
    Vec move;
} Question;

/* Returns the moves that are left in doubt. */
static Aabb ask(const Space *space, Question question, bool *hit, collide_points *route, Budget *budget) {
    Goal goal = goal_in(space, budget, route != NULL);
    if (question.target)
        offer_target(&goal, question.target);
    else
        offer_move(&goal, question.move);
    *hit = is_found(&goal);
    if (*hit && route && budget_ok(budget))
        *route = goal.is_at_start ? points_copy(&(Vec){0, 0}, 1, budget)
                                  : route_to(space, goal.place, goal.beyond, budget);
    return goal.outside;
}

static bool may_ask(const Space *space, bool *hit, collide_points *route) {
    if (route)
        *route = (collide_points){NULL, 0};
    if (hit)
        *hit = false;
    return space && hit;
}

static collide_status finish(const Budget *budget, bool *hit, collide_points *route) {
    if (!budget_ok(budget)) {
        *hit = false;
        collide_points_free(route);
    }
    return budget->status;
}

static collide_status answer(const Space *space, Question question, bool *hit, collide_points *route) {
    Budget budget = budget_start();
    Aabb doubt = ask(space, question, hit, route, &budget);
    if (!*hit && budget_ok(&budget) && doubt.min.x <= doubt.max.x) {
        Space wider;
        collide_reach_spec spec = {
            .ground = space->ground_list, .count = space->ground_count, .body = space->body_shape};
        budget.status = space_open(&wider, &spec, aabb_with(doubt, vec(0, 0)), NULL);
        if (budget_ok(&budget))
            ask(&wider, question, hit, route, &budget);
        space_close(&wider);
    }
    return finish(&budget, hit, route);
}

collide_status collide_reach_touches(const collide_reach *reach, const collide_shape *target, bool *hit,
                                     collide_points *route) {
    if (!may_ask(reach, hit, route) || !target)
        return COLLIDE_INVALID;
    return answer(reach, (Question){.target = target}, hit, route);
}

collide_status collide_reach_arrives(const collide_reach *reach, collide_vec move, bool *hit,
                                     collide_points *route) {
    if (!may_ask(reach, hit, route) || isunordered(move.x, move.y))
        return COLLIDE_INVALID;
    return vec_max_abs(move) <= COLLIDE_MAX_NUMBER ? answer(reach, (Question){.move = move}, hit, route)
                                                   : COLLIDE_LIMIT;
}

collide_status collide_reach_leaks(const collide_reach *reach, bool *hit, collide_points *route) {
    if (!may_ask(reach, hit, route))
        return COLLIDE_INVALID;
    Budget budget = budget_start();
    *hit = reach->way_out != NO_HALF_EDGE;
    if (*hit && route)
        *route = route_out(reach, &budget);
    return finish(&budget, hit, route);
}

void collide_points_free(collide_points *points) {
    if (!points)
        return;
    free(points->items);
    *points = (collide_points){NULL, 0};
}
