/* The two discs that overlap most after a move lie about the point where the shapes' signed distances have
 * the largest sum. That point is sought by descending both distance trees together, best pair of cells first.
 * The search may give up at any time: every pair of discs is a proof, and a poor one only rules out less. */
#include "contact/blocked_discs.h"
#include "curve/round_track.h"
#include "shape/bvh.h"

/* The next few only trade one cost for another; they were tuned on coastlines, gears and tile levels. */

/* The most pairs of cells that one descent opens. */
#define MAX_OPENED 64

/* Cells are not divided below this share of the reach that is sought. */
#define FINEST_SHARE 0.4

/* The signed distance may rise by 1.4 half sides within a cell, but two seldom rise together. */
#define LIKELY_RISE 0.6

/* What a way of finding discs earns: about the steps that it saves by ruling out a subtree or a run. */
#define STEPS_PER_CHANCE 2
#define STEPS_PER_SUBTREE 4000
#define MOST_SUBTREE_FACTOR 10
#define STEPS_PER_RUN 400

/* How often a curved run is sampled to find its way out of one disc. */
#define EXIT_SAMPLES 8

typedef struct DiscSearch {
    BlockedDiscs *discs;
    Vec move;
    double reach; /* a disc that holds all moves this near is as good as any */
    DiscPair best;
    double margin; /* how far the best two overlap */
    int opened;
} DiscSearch;

typedef struct CellPair {
    uint32_t of[2];
    double promise; /* the sum of the two signed distances */
} CellPair;

/* Its rim is drawn in, so that the classifier could not call any move in it a touch. */
static Circle disc_of_moves(const BlockedDiscs *discs, const DiscPair *pair) {
    const Circle *a = &pair->of[SIDE_A], *b = &pair->of[SIDE_B];
    return (Circle){vec_sub(a->centre, b->centre),
                    a->radius + b->radius - DISTINCT_BANDS * discs->pair->band};
}

static void try_discs(DiscSearch *search, DiscPair pair) {
    Circle moves = disc_of_moves(search->discs, &pair);
    double margin = moves.radius - vec_distance(moves.centre, search->move);
    if (margin > search->margin) {
        search->best = pair;
        search->margin = margin;
    }
}

/* Keeps the larger disc, and gives it the partner that lies about its centre. For a circle that is the best.
 */
static void try_partner(DiscSearch *search, DiscPair pair) {
    Side kept = pair.of[SIDE_A].radius > pair.of[SIDE_B].radius ? SIDE_A : SIDE_B;
    Vec centre = vec_step(pair.of[kept].centre, search->move, kept == SIDE_B ? 1 : -1);
    pair.of[!kept] = inscribed_disc(&search->discs->trees[!kept], centre);
    try_discs(search, pair);
}

static const DistanceCell *cell_of(const DiscSearch *search, CellPair cells, Side side) {
    return &search->discs->trees[side].cells.items[cells.of[side]];
}

/* Tries the cells' own discs. False if no point of both is likely to be deep enough. */
static bool try_cells(DiscSearch *search, CellPair *cells) {
    const DistanceCell *a = cell_of(search, *cells, SIDE_A), *b = cell_of(search, *cells, SIDE_B);
    Vec between = vec_sub(vec_sub(a->centre, b->centre), search->move);
    if (vec_max_abs(between) > a->half + b->half)
        return false;
    try_discs(search, (DiscPair){{a->disc, b->disc}});
    cells->promise = a->depth + b->depth;
    return max2(a->half, b->half) > FINEST_SHARE * search->reach &&
           cells->promise + LIKELY_RISE * (a->half + b->half) > search->reach;
}

static void open_cells(DiscSearch *search, CellPair cells) {
    Side larger =
        cell_of(search, cells, SIDE_A)->half >= cell_of(search, cells, SIDE_B)->half ? SIDE_A : SIDE_B;
    uint32_t first = distance_tree_divide(&search->discs->trees[larger], cells.of[larger]);
    if (!budget_spend(search->discs->pair->budget, 3))
        return;
    search->opened++;
    CellPair children[4];
    int count = 0;
    for (uint32_t i = 0; i < 4; i++) {
        cells.of[larger] = first + i;
        if (!try_cells(search, &cells))
            continue;
        int place = count++;
        for (; place > 0 && children[place - 1].promise < cells.promise; place--)
            children[place] = children[place - 1];
        children[place] = cells;
    }
    for (int i = 0; i < count && search->margin < search->reach && search->opened < MAX_OPENED; i++)
        open_cells(search, children[i]);
}

static void promote(BlockedDiscs *discs, int from, int to) {
    Circle disc = discs->items[from];
    discs->items[from] = discs->items[to];
    discs->items[to] = disc;
}

/* Two nodes hide more pairs of edges if the smaller outline is more than one leaf. */
static int64_t subtree_reward(const PosedPair *pair) {
    double edges = min2(outline_edge_count(posed_pair_outline(pair, SIDE_A)),
                        outline_edge_count(posed_pair_outline(pair, SIDE_B)));
    return (int64_t)(STEPS_PER_SUBTREE * clamp(edges / BVH_LEAF_SIZE, 1, MOST_SUBTREE_FACTOR));
}

static DiscSearch search_about(BlockedDiscs *discs, Vec move, double reach) {
    const PosedPair *pair = discs->pair;
    if (!discs->has_trees) {
        discs->has_trees = true;
        discs->for_subtrees = (Credit){.reward = subtree_reward(pair)};
        discs->for_runs = (Credit){.reward = STEPS_PER_RUN};
        for (Side side = SIDE_A; side <= SIDE_B; side++) {
            distance_tree_open(&discs->trees[side], &pair->posed[side], pair->band, pair->budget);
            discs->latest.of[side] = discs->trees[side].cells.items[0].disc;
        }
    }
    return (DiscSearch){discs, move, reach, discs->latest, -INFINITY, 0};
}

static bool can_afford(const BlockedDiscs *discs, int64_t *credit) {
    *credit += STEPS_PER_CHANCE;
    return discs->is_eager || *credit >= 0;
}

static void settle(const BlockedDiscs *discs, int64_t *credit, int64_t steps_before, int64_t earned) {
    *credit += earned > 0 ? earned : discs->pair->budget->steps_left - steps_before;
}

/* A new partner for the latest disc is cheap, and has helped if they overlap by more than `useful`. The trees
 * are descended only if that is less than `enough`. Keeps the best disc, if that holds the move. */
static bool find_disc(DiscSearch *search, Credit *credit, double useful, double enough) {
    BlockedDiscs *discs = search->discs;
    if (can_afford(discs, &credit->partner)) {
        int64_t steps = discs->pair->budget->steps_left;
        try_partner(search, discs->latest);
        settle(discs, &credit->partner, steps, search->margin > useful ? credit->reward : 0);
    }
    if (search->margin < enough && can_afford(discs, &credit->descent)) {
        int64_t steps = discs->pair->budget->steps_left;
        double before = search->margin;
        CellPair roots = {{0, 0}, 0};
        if (try_cells(search, &roots) && search->margin < search->reach)
            open_cells(search, roots);
        if (search->margin < search->reach && search->margin > before)
            try_partner(search, search->best);
        settle(discs, &credit->descent, steps,
               search->margin >= max2(enough, 1.5 * before) ? credit->reward : 0);
    }
    if (!(search->margin > 0))
        return false;
    discs->latest = search->best;
    discs->count += discs->count < MAX_BLOCKED_DISCS;
    discs->items[discs->count - 1] = disc_of_moves(discs, &search->best);
    promote(discs, discs->count - 1, discs->count / 2);
    return true;
}

bool blocked_discs_find(BlockedDiscs *discs, const Track *run, Vec at) {
    DiscSearch search = search_about(discs, at, 0.5 * vec_distance(at, run->ends[1]));
    bool is_held = find_disc(&search, &discs->for_runs, 0, 0.25 * search.reach);
    bool is_on_rim = search.margin > -DISTINCT_BANDS * discs->pair->band;
    discs->latest = is_on_rim ? search.best : discs->latest;
    return is_held || is_on_rim;
}

EdgePair blocked_discs_likely_crossing(const BlockedDiscs *discs, Vec move) {
    const Circle *a = &discs->latest.of[SIDE_A], *b = &discs->latest.of[SIDE_B];
    Vec toward_b = vec_unit(vec_sub(vec_add(b->centre, move), a->centre));
    return (EdgePair){{nearest_edge(&discs->trees[SIDE_A], vec_step(a->centre, toward_b, a->radius)),
                       nearest_edge(&discs->trees[SIDE_B], vec_step(b->centre, toward_b, -b->radius))}};
}

void blocked_discs_close(BlockedDiscs *discs) {
    for (Side side = SIDE_A; side <= SIDE_B && discs->has_trees; side++)
        distance_tree_close(&discs->trees[side]);
}

static bool holds(const Circle *disc, const Vec *moves, int count) {
    for (int i = 0; i < count; i++) {
        Vec offset = vec_sub(moves[i], disc->centre);
        if (!(vec_dot(offset, offset) < disc->radius * disc->radius))
            return false;
    }
    return true;
}

static bool any_holds(BlockedDiscs *discs, const Vec *moves, int count) {
    budget_spend(discs->pair->budget, discs->count / 8);
    for (int i = 0; i < discs->count; i++)
        if (holds(&discs->items[i], moves, count)) {
            promote(discs, i, i / 2);
            return true;
        }
    return false;
}

bool blocked_discs_cover(BlockedDiscs *discs, const Vec *moves, int count) {
    if (any_holds(discs, moves, count))
        return true;
    DiscSearch search =
        search_about(discs, vec_mid(moves[0], moves[1]), 0.5 * vec_distance(moves[0], moves[1]));
    return find_disc(&search, &discs->for_subtrees, 0.25 * search.reach, search.reach) &&
           any_holds(discs, moves, count);
}

/* The run ends outside the disc. */
static Vec straight_exit(const Circle *disc, const Track *run, Vec at) {
    Vec offset = vec_sub(disc->centre, at);
    double height = fabs(vec_cross(run->axis, offset));
    double way =
        vec_dot(run->axis, offset) + sqrt(max2((disc->radius - height) * (disc->radius + height), 0));
    return way < vec_dot(vec_sub(run->ends[1], at), run->axis) ? vec_step(at, run->axis, max2(way, 0))
                                                               : run->ends[1];
}

/* Bisects for the way out, and advances only over pieces whose triangles lie in the disc. */
static Vec curved_exit(const Circle *disc, const Track *run, Vec at, Budget *budget) {
    Sample from = track_end(run, 0);
    double beyond = run->slopes[1];
    for (int i = 0; i < EXIT_SAMPLES; i++) {
        Sample to = track_sample(run, 0.5 * (from.slope + beyond), NULL);
        Track piece = track_between(run, &from, &to);
        Vec triangle[3];
        track_triangle(&piece, triangle);
        if (holds(disc, triangle, 3) && track_along(run, to.point) > track_along(run, at)) {
            from = to;
            at = to.point;
        } else {
            beyond = to.slope;
        }
    }
    budget_spend(budget, CURVE_STEPS);
    return at;
}

/* Takes *at along a run on a circle to the rim of the disc. False if the disc holds all the rest. */
static bool leave_on_circle(const Circle *disc, const Track *run, const Circle *circle, Vec *at) {
    Vec between = vec_sub(disc->centre, circle->centre), from = vec_sub(*at, circle->centre);
    double distance = vec_length(between), radius = circle->radius;
    if (distance + radius <= disc->radius)
        return false;
    double cosine = clamp(((radius - disc->radius) * (radius + disc->radius) + distance * distance) /
                              (2 * radius * distance),
                          -1, 1);
    double sense = run->slopes[1] > run->slopes[0] ? 1 : -1;
    Vec rim = vec_turn(vec_scale(vec_unit(between), radius),
                       vec(cosine, sense * sqrt((1 - cosine) * (1 + cosine))));
    if (sense * vec_cross(from, rim) <= 0) /* it is at the rim, or has half a turn to go */
        return vec_dot(from, rim) > 0;
    if (sense * vec_cross(rim, vec_sub(run->ends[1], circle->centre)) <= 0 || vec_dot(from, rim) < 0) {
        *at = run->ends[1];
        return !holds(disc, at, 1);
    }
    *at = vec_add(circle->centre, rim);
    return true;
}

bool blocked_discs_skip(BlockedDiscs *discs, const Track *run, Vec *at) {
    budget_spend(discs->pair->budget, discs->count / 8);
    for (int i = 0; i < discs->count; i++) {
        Circle disc = discs->items[i];
        if (!holds(&disc, at, 1))
            continue;
        Circle circle;
        if (track_is_curved(run) && track_circle(run, discs->pair->band, &circle)) {
            promote(discs, i, i / 2);
            if (!leave_on_circle(&disc, run, &circle, at))
                return false;
            continue;
        }
        Track rest = *run;
        if (!track_is_curved(run)) {
            rest.ends[0] = *at;
        } else if (!vec_equal(*at, run->ends[0])) {
            Sample from = track_at(run, track_along(run, *at)), to = track_end(run, 1);
            rest = track_between(run, &from, &to);
        }
        Vec triangle[3];
        track_triangle(&rest, triangle);
        promote(discs, i, i / 2);
        if (holds(&disc, triangle, 3))
            return false;
        *at = track_is_curved(run) ? curved_exit(&disc, &rest, *at, discs->pair->budget)
                                   : straight_exit(&disc, run, *at);
    }
    return true;
}
