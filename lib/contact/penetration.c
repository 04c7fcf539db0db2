/* Penetration depth and distance, by best-first branch and bound: the nearest point to the origin on the
 * boundary of the Minkowski difference. A heap gives the nearest candidate. Two BVH nodes open into edge
 * pairs, an edge pair into its contact tracks, and a track into runs, along which the distance only grows. So
 * a run's start is its best move. For concave shapes a track may lie inside the difference: if B still
 * overlaps there, the run moves on to where the blocking crossing could end, and goes back on the heap.
 *
 * In a deep overlap nearly every track lies inside. So a long search also drops the nodes, tracks and
 * stretches of runs that lie in a set of moves known to overlap: a blocked region, a blocked disc, or the
 * painted cells of a grid. */
#include "contact/penetration.h"
#include "contact/blocked_discs.h"
#include "contact/blocked_grid.h"
#include "contact/blocked_regions.h"
#include "contact/candidates.h"
#include "contact/classify.h"
#include "contact/minkowski.h"
#include "curve/round_track.h"
#include "math/normal_order.h"

/* Most searches end within so many steps, and would only be slowed by looking for discs. */
#define STEPS_BEFORE_DISCS 100000

/* The same for the grid, which then gets this share of the steps, and more if it helps. */
#define STEPS_BEFORE_GRID 500000
#define GRID_SHARE 8

/* Where discs help they are the cheaper way, so each candidate that they drop puts the grid off by so many
 * steps. They may go on helping without ever ending the search, so that has a limit. */
#define GRID_DELAY 2000
#define MOST_GRID_DELAY 4000000

/* Discs lead a run ever more slowly toward the end of an overlap. Once they take it less than this share of
 * the rest of its way, the classifier takes over. */
#define LEAST_ADVANCE 0.125

/* Of a normal cone, in radians. The box of a wider arc of a circle prunes no more than the circle's own. */
#define NARROW_SPREAD 0.5

typedef struct MoveSearch {
    const PosedPair *pair;
    bool must_be_free;
    double tie;     /* lengths this close are equal */
    double horizon; /* no longer move can win */
    CandidateHeap candidates;
    Blockers blockers;
    BlockedRegions blocked;
    BlockedDiscs discs;
    BlockedGrid grid;
    int64_t painted_at,
        paints_from;    /* the steps that were left at the last painting, and will be at the next */
    int64_t delay_left; /* of MOST_GRID_DELAY */
    Pruning pruning;
    int64_t discs_from; /* discs are sought once the budget has fewer steps left */
    Move best;
    bool best_is_square;
    bool has_circle; /* as one side, against a large solid */
    Side round_side;
    Circle circle;
} MoveSearch;

static bool seeks_discs(const MoveSearch *search) {
    return search->pair->budget->steps_left < search->discs_from;
}

/* False unless the side is a whole circle, and the other a solid with a tree to prune. */
static bool side_is_circle(const PosedPair *pair, Side side, Circle *circle) {
    const Outline *own = posed_pair_outline(pair, side), *other = posed_pair_outline(pair, !side);
    if (!own->arcs || own->chain_count > 1 || own->nodes[0].count == 0 || other->nodes[0].count > 0 ||
        !outline_is_all_solid(own) || !outline_is_all_solid(other))
        return false;
    for (uint32_t edge = 0; edge < outline_edge_count(own); edge++) {
        Track track = posed_edge(&pair->posed[side], edge);
        Circle next;
        if (!track_is_curved(&track) || !track_circle(&track, pair->band, &next) ||
            (edge > 0 && vec_distance(next.centre, circle->centre) > FINE_SHARE * pair->band))
            return false;
        *circle = edge > 0 ? *circle : next;
    }
    return true;
}

/* Around what can rest on the other node. Of a circle, that is the arc which faces its normal cone. */
static void resting_obbs(const MoveSearch *search, NodePair nodes, bool narrows, Obb obbs[2]) {
    const PosedPair *pair = search->pair;
    obbs[SIDE_A] = posed_pair_obb(pair, nodes, SIDE_A);
    obbs[SIDE_B] = posed_pair_obb(pair, nodes, SIDE_B);
    if (!search->has_circle || !narrows)
        return;
    const BvhNode *node = posed_pair_node(pair, nodes, !search->round_side);
    double spread = node->spread + FLOAT_ANGLE, radius = search->circle.radius, heading = node->heading;
    if (spread > NARROW_SPREAD)
        return;
    Vec inward =
        vec_left(vec_turn(vec(cos(heading), sin(heading)), pair->posed[!search->round_side].pose.turn));
    double height = 0.5 * radius * (1 - cos(spread)), width = radius * sin(spread);
    obbs[search->round_side] = (Obb){vec_step(search->circle.centre, inward, radius - height),
                                     inward,
                                     {height + pair->band, width + pair->band}};
}

/* The corners of a box around the moves that bring two nodes together, diagonal by diagonal. */
static void box_of_moves(const MoveSearch *search, NodePair nodes, Vec corners[4]) {
    Obb obbs[2]; /* the first disc is sought for a wide box, or the largest one might never be found */
    resting_obbs(search, nodes, search->discs.count > 0, obbs);
    Obb a = obbs[SIDE_A], b = obbs[SIDE_B];
    Vec axis = vec_max_abs(a.half) >= vec_max_abs(b.half) ? a.axis : b.axis;
    double along = obb_reach(&a, axis) + obb_reach(&b, axis);
    double across = obb_reach(&a, vec_left(axis)) + obb_reach(&b, vec_left(axis));
    for (int i = 0; i < 4; i++)
        corners[i] = vec_step(vec_sub(a.centre, b.centre),
                              vec_turn(vec(along, i / 2 ? across : -across), axis), i % 2 ? 1 : -1);
}

static Aabb moves_of_edges(const PosedPair *pair, EdgePair edges) {
    return aabb_difference(posed_edge_aabb(&pair->posed[SIDE_A], edges.of[SIDE_A]),
                           posed_edge_aabb(&pair->posed[SIDE_B], edges.of[SIDE_B]));
}

static bool lies_in_grid(const MoveSearch *search, const Candidate *candidate) {
    if (!search->grid.cells)
        return false;
    if (candidate->kind == CANDIDATE_EDGES)
        return blocked_grid_covers(&search->grid, moves_of_edges(search->pair, candidate->edges));
    if (candidate->kind != CANDIDATE_NODES)
        return blocked_grid_covers(&search->grid, track_aabb(&candidate->track));
    Obb a = posed_pair_obb(search->pair, candidate->nodes, SIDE_A),
        b = posed_pair_obb(search->pair, candidate->nodes, SIDE_B);
    return blocked_grid_covers(&search->grid, aabb_difference(obb_aabb(&a), obb_aabb(&b)));
}

/* Each painting waits twice as long as the one before. Where discs have helped all along, they may be about
 * to finish, and so it adds at most half to the search. */
static void paint_grid(MoveSearch *search) {
    const Budget *budget = search->pair->budget;
    int64_t searched = search->painted_at - budget->steps_left;
    blocked_grid_paint(&search->grid,
                       search->pruning == PRUNING_EVERYWHERE ? STEPS_BEFORE_GRID : searched / GRID_SHARE,
                       search->delay_left > 0 ? INT64_MAX : searched / 2);
    search->painted_at = budget->steps_left;
    search->paints_from = budget->steps_left - 2 * searched - STEPS_BEFORE_DISCS;
}

static void put_grid_off(MoveSearch *search) {
    if (search->pruning != PRUNING_WHERE_IT_PAYS || search->paints_from <= 0 || search->delay_left <= 0)
        return;
    search->paints_from -= GRID_DELAY;
    search->delay_left -= GRID_DELAY;
}

static void push(MoveSearch *search, const Candidate *candidate) {
    if (candidate->distance <= search->horizon && !lies_in_grid(search, candidate))
        candidates_push(&search->candidates, candidate, search->pair->budget);
}

/* Whether a disc holds all that two nodes, or a curved track, could lead to. */
static bool lies_in_disc(MoveSearch *search, const Candidate *candidate) {
    Vec corners[4];
    if (candidate->kind == CANDIDATE_NODES)
        box_of_moves(search, candidate->nodes, corners);
    else if (candidate->kind == CANDIDATE_TRACK)
        track_triangle(&candidate->track, corners);
    else
        return false;
    /* The overlap is only known to be as deep as the search has come, and a far larger disc is unlikely. */
    if (vec_distance(corners[0], corners[1]) > 4 * candidate->distance &&
        search->pruning != PRUNING_EVERYWHERE)
        return false;
    return blocked_discs_cover(&search->discs, corners, candidate->kind == CANDIDATE_NODES ? 4 : 3);
}

static void push_nodes(MoveSearch *search, NodePair nodes) {
    if (!posed_pair_may_face(search->pair, nodes))
        return;
    Obb obbs[2];
    resting_obbs(search, nodes, true, obbs);
    Obb a = obbs[SIDE_A], b = obbs[SIDE_B];
    double gap =
        max2(obb_gap(&a, &b, vec(0, 0)), obb_gap_along(&a, &b, vec_unit(vec_sub(b.centre, a.centre))));
    push(search, &(Candidate){.distance = gap, .kind = CANDIDATE_NODES, .nodes = nodes});
}

static void move_to(Candidate *candidate, Vec at) {
    candidate->at = at;
    candidate->distance = vec_length(at);
    candidate->square = false;
}

/* Moves a run on past the moves that are known to overlap. False if that leaves nothing of it. */
static bool skip_blocked(MoveSearch *search, Candidate *candidate) {
    Vec at = candidate->at;
    if (!track_is_curved(&candidate->track) && search->blocked.count > 0) {
        budget_spend(search->pair->budget, search->blocked.count / 8);
        if (!blocked_regions_skip(&search->blocked, &candidate->track, search->pair->band, &at))
            return false;
    }
    if (search->discs.count > 0 && !blocked_discs_skip(&search->discs, &candidate->track, &at))
        return false;
    if (!vec_equal(at, candidate->at))
        move_to(candidate, at);
    return true;
}

static void push_run(MoveSearch *search, const Track *run) {
    Candidate candidate = {
        .distance = vec_length(run->ends[0]), .kind = CANDIDATE_RUN, .track = *run, .at = run->ends[0]};
    candidate.square =
        fabs(vec_dot(candidate.at, track_end_tangent(run, 0))) <= NEGLIGIBLE_SHARE * search->pair->band;
    if (skip_blocked(search, &candidate))
        push(search, &candidate);
}

/* A run that keeps its distance, as about the centre of a circle, is followed from both ends. */
static void push_outward(MoveSearch *search, const Track *run) {
    double rise = vec_length(run->ends[1]) - vec_length(run->ends[0]);
    if (rise >= -search->tie)
        push_run(search, run);
    if (rise <= search->tie) {
        Track reversed = track_reversed(run);
        push_run(search, &reversed);
    }
}

static void open_track(MoveSearch *search, const Track *track) {
    if (track_is_curved(track)) {
        Sample cuts[MAX_SCAN_CUTS];
        int count = track_feet(track, NEGLIGIBLE_SHARE * search->pair->band, cuts);
        budget_spend(search->pair->budget, CURVE_STEPS);
        for (int i = 0; i + 1 < count; i++) {
            Track run = track_between(track, &cuts[i], &cuts[i + 1]);
            push_outward(search, &run);
        }
        return;
    }
    double along = track_along(track, vec(0, 0)), length = track_along(track, track->ends[1]);
    Vec foot = vec_scale(vec_left(track->axis), vec_cross(track->axis, track->ends[0]));
    if (along <= 0 || along >= length)
        foot = track->ends[along > 0];
    for (int end = 0; end < 2; end++)
        if (end ? along < length || along <= 0 : along > 0) {
            Track run = track_straight(foot, track->ends[end], end ? track->axis : vec_neg(track->axis));
            push_run(search, &run);
        }
}

/* No point of a curved track is nearer than its box, or than the chord's line if that passes the origin
 * first. */
static double distance_below(const Track *track) {
    Vec corners[3];
    track_triangle(track, corners);
    Vec across = vec_left(vec_unit(vec_sub(corners[1], corners[0])));
    double chord = vec_dot(across, corners[0]), apex = vec_dot(across, corners[2]);
    double gap = max2(min2(chord, apex), -max2(chord, apex));
    return max2(gap, aabb_distance(track_aabb(track), (Aabb){{0, 0}, {0, 0}}));
}

static void open_edges(MoveSearch *search, EdgePair edges) {
    Track tracks[MAX_CONTACT_TRACKS];
    int count = contact_tracks(search->pair, edges, TRACKS_RESTING, tracks);
    for (int i = 0; i < count; i++) {
        if (track_is_curved(&tracks[i]))
            push(search, &(Candidate){.distance = distance_below(&tracks[i]),
                                      .kind = CANDIDATE_TRACK,
                                      .track = tracks[i]});
        else
            open_track(search, &tracks[i]);
    }
}

/* The tracks of two arcs are costly, so they wait until they are needed. */
static void take_edges(MoveSearch *search, EdgePair edges) {
    const PosedPair *pair = search->pair;
    if (search->grid.cells && blocked_grid_covers(&search->grid, moves_of_edges(pair, edges)))
        return;
    if (posed_arc(&pair->posed[SIDE_A], edges.of[SIDE_A]) &&
        posed_arc(&pair->posed[SIDE_B], edges.of[SIDE_B])) {
        double gap = aabb_distance(moves_of_edges(pair, edges), (Aabb){{0, 0}, {0, 0}});
        push(search, &(Candidate){.distance = gap, .kind = CANDIDATE_EDGES, .edges = edges});
    } else {
        open_edges(search, edges);
    }
}

static void open_nodes(MoveSearch *search, NodePair nodes) {
    const PosedPair *pair = search->pair;
    NodePair halves[2];
    if (posed_pair_split(pair, nodes, halves)) {
        push_nodes(search, halves[0]);
        push_nodes(search, halves[1]);
        return;
    }
    const PosedOutline *a = &pair->posed[SIDE_A], *b = &pair->posed[SIDE_B];
    const BvhNode *leaf_a = posed_pair_node(pair, nodes, SIDE_A),
                  *leaf_b = posed_pair_node(pair, nodes, SIDE_B);
    const uint32_t *edges_a = posed_pair_leaf(pair, nodes, SIDE_A),
                   *edges_b = posed_pair_leaf(pair, nodes, SIDE_B);
    Fan fans_b[MAX_TRACED_EDGES];
    for (uint32_t j = 0; j < leaf_b->count; j++)
        fans_b[j] = fan_of_edge(b, edges_b[j]);
    budget_spend(pair->budget, (int64_t)leaf_a->count * leaf_b->count);
    for (uint32_t i = 0; i < leaf_a->count; i++) {
        Fan fan = fan_of_edge(a, edges_a[i]);
        for (uint32_t j = 0; j < leaf_b->count; j++)
            if (fans_may_face(&fan, &fans_b[j]))
                take_edges(search, (EdgePair){{edges_a[i], edges_b[j]}});
    }
}

typedef struct RunStop {
    double after; /* it must lie further along the run than this */
    double along;
    Vec at;
} RunStop;

static void stop_at_edges(const MoveSearch *search, const Track *run, EdgePair edges, TrackFilter filter,
                          RunStop *stop) {
    Track tracks[MAX_CONTACT_TRACKS];
    int count = contact_tracks(search->pair, edges, filter, tracks);
    for (int i = 0; i < count; i++) {
        Intersection intersections[MAX_INTERSECTIONS];
        int intersection_count =
            tracks_intersect(run, &tracks[i], FINE_SHARE * search->pair->band, intersections);
        budget_spend(search->pair->budget, 1 + 10 * (run->arc_count + tracks[i].arc_count));
        for (int m = 0; m < 2 * intersection_count; m++) {
            Vec at = intersections[m / 2].on[SIDE_A][m % 2];
            double along = track_along(run, at);
            if (along > stop->after && along < stop->along)
                *stop = (RunStop){stop->after, along, at};
        }
    }
}

/* Without a known crossing, any contact track that meets the run may end the overlap. */
static void stop_at_any(const MoveSearch *search, const Candidate *candidate, RunStop *stop) {
    const Track *run = &candidate->track;
    Vec remaining = vec_sub(run->ends[1], candidate->at);
    double bulge =
        track_is_curved(run) ? 0.25 * vec_length(remaining) * fabs(run->slopes[1] - run->slopes[0]) : 0;
    PosedPair moved = posed_pair_shifted(search->pair, candidate->at);
    EdgeWalk walk;
    edge_walk_moving(&walk, &moved, remaining, bulge + search->pair->band);
    for (EdgePair edges; edge_walk_next(&walk, &edges);)
        stop_at_edges(search, run, edges, TRACKS_RESTING, stop);
}

static void move_past_blockers(MoveSearch *search, Candidate *candidate) {
    RunStop stop = {
        track_along(&candidate->track, candidate->at) + FINE_SHARE * search->pair->band, INFINITY, {0, 0}};
    if (stop.after > track_along(&candidate->track, candidate->track.ends[1]))
        return;
    bool is_known = search->blockers.count > 0; /* an anchor's crossing has no tracks to end it */
    for (size_t i = 0; i < search->blockers.count; i++)
        is_known &= !edges_have_anchor(search->pair, search->blockers.edge_pairs[i]);
    if (!is_known)
        stop_at_any(search, candidate, &stop);
    for (size_t i = 0; i < search->blockers.count && is_known; i++)
        stop_at_edges(search, &candidate->track, search->blockers.edge_pairs[i], TRACKS_ALL, &stop);
    if (stop.along == INFINITY)
        return;
    move_to(candidate, stop.at);
    if (skip_blocked(search, candidate))
        push(search, candidate);
}

/* A track's own normal keeps the digits that a short move's direction has lost. */
static Vec direction_of(const Candidate *candidate) {
    if (!candidate->square)
        return vec_unit(candidate->at);
    Vec normal = vec_left(track_end_tangent(&candidate->track, 0));
    return vec_dot(normal, candidate->at) < 0 ? vec_neg(normal) : normal;
}

/* Beside a foot the length hardly changes, so the foot's neighbours tie with it and must not win. */
static bool would_win(const MoveSearch *search, const Candidate *candidate, Vec direction) {
    if (search->best.length == INFINITY || candidate->distance < search->best.length - search->tie)
        return true;
    Vec apart = vec_sub(direction, search->best.direction);
    if (candidate->square != search->best_is_square &&
        vec_dot(apart, apart) < NEIGHBOUR_ANGLE_SQUARED + 8 * search->tie / candidate->distance)
        return candidate->square;
    return normal_wins_tie(direction, search->best.direction);
}

/* Whether what is known ends the run, or takes it so far that it must wait for its turn again. */
static bool advances(MoveSearch *search, Candidate *candidate) {
    Vec at = candidate->at;
    if (!skip_blocked(search, candidate))
        return true;
    if (vec_equal(at, candidate->at) ||
        (search->discs.count > 0 &&
         vec_distance(at, candidate->at) <= LEAST_ADVANCE * vec_distance(at, candidate->track.ends[1])))
        return false;
    push(search, candidate);
    return true;
}

static void try_run(MoveSearch *search, Candidate *candidate) {
    if (advances(search, candidate))
        return;
    if (seeks_discs(search) && blocked_discs_find(&search->discs, &candidate->track, candidate->at)) {
        if (advances(search, candidate))
            return;
        /* At the rim of a disc few edges cross, and the classifier would be long in finding them. */
        search->blockers = (Blockers){1, {blocked_discs_likely_crossing(&search->discs, candidate->at)}};
    }
    if (candidate->distance > search->horizon)
        return;
    Vec direction = direction_of(candidate);
    if (!would_win(search, candidate, direction))
        return;
    if (search->must_be_free) {
        PosedPair moved = posed_pair_shifted(search->pair, candidate->at);
        moved.band *= TIE_SHARE;
        if (classify_blocked(&moved, &search->blockers) == COLLIDE_OVERLAP) {
            if (search->blockers.count == 1 && search->pruning != PRUNING_NONE)
                blocked_regions_add(&search->blocked, search->pair, search->blockers.edge_pairs[0]);
            move_past_blockers(search, candidate);
            return;
        }
    }
    search->best = (Move){candidate->at, direction, candidate->distance};
    search->best_is_square = candidate->square;
    search->horizon = min2(search->horizon, candidate->distance + search->tie);
}

/* Only then are there so many pairs of edges that a grid can pay. */
static bool has_many_edges(const PosedPair *pair) {
    return outline_edge_count(posed_pair_outline(pair, SIDE_A)) > MAX_TRACED_EDGES &&
           outline_edge_count(posed_pair_outline(pair, SIDE_B)) > MAX_TRACED_EDGES;
}

/* The steps that are left when a way of pruning comes into use. */
static int64_t first_use(const PosedPair *pair, Pruning pruning, bool may_pay, int64_t wait) {
    if (pruning == PRUNING_EVERYWHERE)
        return INT64_MAX;
    return pruning == PRUNING_WHERE_IT_PAYS && may_pay ? pair->budget->steps_left - wait : INT64_MIN;
}

/* The limit only ends the search. Were it to keep candidates off the heap, equal ones would come in another
 * order, and the depth could differ by a rounding from the one that is printed. */
static Move search_nearest(const PosedPair *pair, bool must_be_free, double limit, Pruning pruning) {
    MoveSearch search;
    search.pair = pair;
    search.must_be_free = must_be_free;
    search.tie = TIE_SHARE * pair->band;
    search.horizon = INFINITY;
    search.blockers.count = 0;
    search.blocked.count = 0;
    search.best = (Move){{0, 0}, {1, 0}, INFINITY};
    search.best_is_square = false;
    search.pruning = pruning;
    search.has_circle = false;
    for (Side side = SIDE_A; side <= SIDE_B && pruning != PRUNING_NONE && !search.has_circle; side++) {
        search.round_side = side;
        search.has_circle = side_is_circle(pair, side, &search.circle);
    }
    search.delay_left = MOST_GRID_DELAY;
    bool has_solid =
        posed_pair_outline(pair, SIDE_A)->has_solid || posed_pair_outline(pair, SIDE_B)->has_solid;
    search.discs_from = has_solid ? first_use(pair, pruning, true, STEPS_BEFORE_DISCS) : INT64_MIN;
    search.painted_at = pair->budget->steps_left;
    search.paints_from = first_use(pair, pruning, has_many_edges(pair), STEPS_BEFORE_GRID);
    blocked_grid_open(&search.grid, pair);
    blocked_discs_open(&search.discs, pair, pruning == PRUNING_EVERYWHERE);
    candidates_open(&search.candidates);
    push_nodes(&search, (NodePair){{0, 0}});
    for (Candidate candidate; budget_spend(pair->budget, 40) &&
                              candidates_pop(&search.candidates, min2(search.horizon, limit), &candidate);) {
        if (pair->budget->steps_left < search.paints_from)
            paint_grid(&search);
        if (lies_in_grid(&search, &candidate))
            continue;
        if (seeks_discs(&search) && lies_in_disc(&search, &candidate)) {
            put_grid_off(&search);
            continue;
        }
        if (candidate.kind == CANDIDATE_NODES)
            open_nodes(&search, candidate.nodes);
        else if (candidate.kind == CANDIDATE_EDGES)
            open_edges(&search, candidate.edges);
        else if (candidate.kind == CANDIDATE_TRACK)
            open_track(&search, &candidate.track);
        else
            try_run(&search, &candidate);
    }
    candidates_close(&search.candidates);
    blocked_grid_close(&search.grid);
    blocked_discs_close(&search.discs);
    search.best.length = search.best.length <= limit ? search.best.length : INFINITY;
    return search.best;
}

Move separation(const PosedPair *pair) {
    return search_nearest(pair, false, INFINITY, PRUNING_NONE);
}

Move penetration(const PosedPair *pair, double limit) {
    return search_nearest(pair, true, limit, PRUNING_WHERE_IT_PAYS);
}

Move penetration_with(const PosedPair *pair, double limit, Pruning pruning) {
    return search_nearest(pair, true, limit, pruning);
}
