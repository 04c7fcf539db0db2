/* The least gap on the way, by depth-first branch and bound, nearest branch first.
 *
 * For a straight move it is the distance from the move's segment to the contact tracks. With spin there are
 * no tracks, so the search divides the outlines and the time together, as the timeline does, and finds when
 * the gap is least. */
#include "query/clearance.h"
#include "contact/minkowski.h"
#include "contact/penetration.h"
#include "query/round_gap.h"

/* ---- A straight move ---- */

/* The gaps at the two ends of the move are found first. Any smaller one is square to the move, so what is
 * left is the height over the move's line of those tracks that lie beside the move. */
typedef struct Passage {
    const PosedPair *pair;
    Vec direction;
    double length;
    double least;
} Passage;

static void pass_point(Passage *passage, Vec move) {
    double along = vec_dot(passage->direction, move);
    if (along >= 0 && along <= passage->length)
        passage->least = min2(passage->least, fabs(vec_cross(passage->direction, move)));
}

/* A track is lowest at an end, or where it runs parallel to the move. */
static void pass_edges(Passage *passage, EdgePair edges) {
    Track tracks[MAX_CONTACT_TRACKS];
    int count = contact_tracks(passage->pair, edges, TRACKS_RESTING, tracks);
    for (const Track *track = tracks; track < tracks + count; track++) {
        pass_point(passage, track->ends[0]);
        pass_point(passage, track->ends[1]);
        double slope;
        if (track_is_curved(track) && track_has_direction(track, passage->direction, &slope))
            pass_point(passage, track_sample(track, slope, NULL).point);
    }
}

/* No track of two nodes is lower beside the move. */
static double height_of_nodes(const Passage *passage, NodePair nodes) {
    Obb a = posed_pair_obb(passage->pair, nodes, SIDE_A);
    Obb b = posed_pair_obb(passage->pair, nodes, SIDE_B);
    Vec half_move = vec_scale(passage->direction, 0.5 * passage->length);
    b.centre = vec_add(b.centre, half_move);
    if (obb_gap_along(&a, &b, passage->direction) > 0.5 * passage->length + passage->pair->band ||
        !posed_pair_may_face(passage->pair, nodes))
        return INFINITY;
    return max2(obb_gap(&a, &b, half_move), obb_gap_along(&a, &b, vec_left(passage->direction)));
}

static void pass_nodes(Passage *passage, NodePair nodes) {
    const PosedPair *pair = passage->pair;
    NodePair halves[2];
    if (!posed_pair_split(pair, nodes, halves)) {
        const BvhNode *a = posed_pair_node(pair, nodes, SIDE_A), *b = posed_pair_node(pair, nodes, SIDE_B);
        for (uint32_t i = 0; i < a->count; i++)
            for (uint32_t j = 0; j < b->count; j++)
                pass_edges(passage, (EdgePair){{posed_pair_leaf(pair, nodes, SIDE_A)[i],
                                                posed_pair_leaf(pair, nodes, SIDE_B)[j]}});
        return;
    }
    double heights[2] = {height_of_nodes(passage, halves[0]), height_of_nodes(passage, halves[1])};
    for (int i = 0, half = heights[1] < heights[0]; i < 2; i++, half = !half)
        if (heights[half] < passage->least - FINE_SHARE * pair->band && budget_spend(pair->budget, 4))
            pass_nodes(passage, halves[half]);
}

static double clearance_linear(const Shape *a, const Shape *b, Budget *budget) {
    Vec move = vec_sub(b->move, a->move);
    PairStorage storage;
    pair_storage_set(&storage, a, b, vec_length(move), budget);
    PosedPair moved = posed_pair_shifted(&storage.pair, move);
    Passage passage = {&storage.pair, vec_unit(move), vec_length(move), separation(&storage.pair).length};
    if (passage.length > 0) {
        passage.least = min2(passage.least, separation(&moved).length);
        pass_nodes(&passage, (NodePair){{0, 0}});
    }
    pair_storage_free(&storage);
    return passage.least;
}

/* ---- With spin ---- */

typedef struct GapSearch {
    const RelativeMotion *motion;
    double tolerance;
    double least, t; /* the shapes are at most so far apart at that time */
} GapSearch;

/* Two parts in a window of time. */
typedef struct Branch {
    PartPair pair;
    const TimeWindow *window;
    double bound;  /* they come no nearer */
    double change; /* how much of the bound's slack is due to their motion */
    Side coarser;  /* the part whose dividing could show most, */
    double gain;   /* and how much */
} Branch;

static double thickness(const OutlinePart *part) {
    return part->radius + part->slack;
}

static double pair_thickness(const PartPair *pair) {
    return thickness(&pair->parts[SIDE_A]) + thickness(&pair->parts[SIDE_B]);
}

static bool may_be_nearer(const GapSearch *search, const Branch *branch) {
    return branch->bound < search->least - search->tolerance;
}

/* Bounds the branch's gap from below, and the clearance from above. */
__attribute__((noinline)) static void measure(GapSearch *search, Branch *branch) {
    const PartPair *pair = &branch->pair;
    const OutlinePart *a = &pair->parts[SIDE_A], *b = &pair->parts[SIDE_B];
    View view;
    GapRange range = gap_range(branch->window, pair, search->least + pair_thickness(pair), &view);
    branch->bound = range.least - pair_thickness(pair);
    branch->change = range.most - range.least;
    if (!may_be_nearer(search, branch))
        return;
    for (int i = 0; i < 3 && !a->node && !b->node; i++) { /* a node may be empty beside most of its core */
        double gap =
            vec_length(cores_gap(a->ends, view.ends[i])) + a->slack + b->slack - a->radius - b->radius;
        if (gap < search->least) {
            search->least = gap;
            search->t = branch->window->moments[i].t;
        }
    }
    Budget *budget = search->motion->initial.pair.budget;
    RoundGap round = round_gap(branch->window, pair, search->tolerance, budget);
    branch->bound = max2(branch->bound, round.range.least);
    branch->coarser = coarser_side(pair, branch->window->band);
    branch->gain = part_coarseness(&pair->parts[branch->coarser], branch->window->band);
    /* Against a circle that keeps its gap, only the other part's slack holds the bound down. */
    Side other = round.is_circle[SIDE_A] ? SIDE_B : SIDE_A;
    double slack = round.pair.parts[other].slack;
    if (slack > 0.25 * search->tolerance && 2 * slack >= round.range.most - round.range.least &&
        !round.is_circle[other]) {
        branch->coarser = other;
        branch->gain = INFINITY;
    }
}

static void explore(GapSearch *search, const Branch *branch);

static void explore_nearest_first(GapSearch *search, Branch *branches, int count) {
    for (int i = 0; i < count; i++)
        measure(search, &branches[i]);
    while (count > 0 && budget_spend(search->motion->initial.pair.budget, 15)) {
        Branch *nearest = branches;
        for (int i = 1; i < count; i++)
            nearest = branches[i].bound < nearest->bound ? &branches[i] : nearest;
        if (may_be_nearer(search, nearest))
            explore(search, nearest);
        *nearest = branches[--count];
    }
}

/* A search is up to some 150 calls deep, so a large leaf is taken a few edges at a time, and the functions
 * with large frames stay out of line. */
#define BATCH 4

/* Makes branches of the smaller parts from `first` on. Returns how many. */
__attribute__((noinline)) static int take_batch(const GapSearch *search, const Branch *branch, Side side,
                                                int first, Branch batch[BATCH]) {
    OutlinePart smaller[MAX_TRACED_EDGES];
    int count = part_divide(&branch->pair.parts[side],
                            posed_pair_outline(&search->motion->initial.pair, side), smaller);
    int taken = 0;
    for (; taken < BATCH && first + taken < count; taken++) {
        batch[taken] = *branch;
        batch[taken].pair.parts[side] = smaller[first + taken];
    }
    return taken;
}

__attribute__((noinline)) static void divide_part(GapSearch *search, const Branch *branch, Side side) {
    for (int first = 0, taken = BATCH; taken == BATCH; first += BATCH) {
        Branch batch[BATCH];
        taken = take_batch(search, branch, side, first, batch);
        explore_nearest_first(search, batch, taken);
    }
}

__attribute__((noinline)) static void divide_time(GapSearch *search, const Branch *branch) {
    const Moment *moments = branch->window->moments;
    TimeWindow halves[2] = {window_between(search->motion, &moments[0], &moments[1]),
                            window_between(search->motion, &moments[1], &moments[2])};
    Branch branches[2] = {{.pair = branch->pair, .window = &halves[0]},
                          {.pair = branch->pair, .window = &halves[1]}};
    budget_spend(search->motion->initial.pair.budget, 20);
    explore_nearest_first(search, branches, 2);
}

static void explore(GapSearch *search, const Branch *branch) {
    const TimeWindow *window = branch->window;
    if (branch->gain > 0 && (branch->gain >= branch->change || window->is_instant))
        divide_part(search, branch, branch->coarser);
    else if (!window->is_instant)
        divide_time(search, branch);
}

static double clearance_spinning(const Shape *a, const Shape *b, Budget *budget) {
    RelativeMotion motion;
    motion_start(&motion, a, b, budget);
    GapSearch search = {&motion, CLEARANCE_RATIO * pair_scale(a, b), separation(motion_at(&motion, 0)).length,
                        0};
    double at_end = separation(motion_at(&motion, 1)).length;
    if (at_end < search.least) {
        search.least = at_end;
        search.t = 1;
    }
    Moment start = motion_moment(&motion, 0), end = motion_moment(&motion, 1);
    TimeWindow whole = window_between(&motion, &start, &end);
    explore_nearest_first(&search, &(Branch){.pair = part_pair_whole(&motion), .window = &whole}, 1);
    double least = separation(motion_at(&motion, search.t)).length;
    motion_end(&motion);
    return least;
}

double clearance(const Shape *a, const Shape *b, Budget *budget) {
    Shape effective[2] = {shape_without_idle_spin(a), shape_without_idle_spin(b)};
    bool is_linear = pair_is_linear(&effective[SIDE_A], &effective[SIDE_B]);
    return (is_linear ? clearance_linear : clearance_spinning)(&effective[SIDE_A], &effective[SIDE_B],
                                                               budget);
}
