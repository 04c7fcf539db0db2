#include "contact/pieces.h"

/* What one intersection covers of an edge. Covering a vertex counts as reaching endlessly far along. */
typedef struct EdgeCut {
    uint32_t edge;
    int degree;
    double along[2];
    Vec at[2];
    bool is_flush; /* two spans run together */
} EdgeCut;

typedef LIST(EdgeCut, 24) EdgeCuts;

typedef struct Splitter {
    Pieces *pieces;
    const PosedPair *pair;
    const PosedOutline *posed;
    Splitting splitting;
    bool other_is_solid;
    int winding;
    EdgeCut reached; /* its second end is how far the chain has been split */
    bool is_on;      /* the last piece is on, and ends there */
} Splitter;

static EdgeCut cut_of_intersection(const PosedPair *pair, const EdgeIntersection *intersection, Side side,
                                   Splitting splitting) {
    const Intersection *where = &intersection->where;
    Track edge = posed_pair_edge(pair, intersection->edges, side);
    int degree = posed_pair_kind(pair, intersection->edges, !side) == CHAIN_SOLID ? where->degree : 0;
    Vec first = where->on[side][0], second = where->on[side][splitting != SPLIT_CROSSINGS];
    bool backward = track_along(&edge, second) < track_along(&edge, first);
    EdgeCut cut = {.edge = intersection->edges.of[side],
                   .degree = side == SIDE_A ? degree : -degree,
                   .at = {backward ? second : first, backward ? first : second},
                   .is_flush = where->shared &&
                               outline_is_straight(posed_pair_outline(pair, SIDE_A),
                                                   intersection->edges.of[SIDE_A], pair->band) &&
                               outline_is_straight(posed_pair_outline(pair, SIDE_B),
                                                   intersection->edges.of[SIDE_B], pair->band)};
    for (int end = 0; end < 2; end++) {
        cut.along[end] = track_along(&edge, cut.at[end]);
        if (splitting != SPLIT_CROSSINGS && where->near_end[side][end])
            cut.along[end] = end ? INFINITY : -INFINITY;
    }
    return cut;
}

static int compare_cuts(const void *first, const void *second) {
    const EdgeCut *a = first, *b = second;
    return a->edge != b->edge ? compare_numbers(a->edge, b->edge) : compare_numbers(a->along[0], b->along[0]);
}

/* Whether the cut begins where the chain has been split to, with nothing between. */
static bool follows_on(const Splitter *splitter, const EdgeCut *cut) {
    const EdgeCut *reached = &splitter->reached;
    if (splitter->splitting == SPLIT_CROSSINGS)
        return false;
    if (cut->edge == reached->edge)
        return cut->along[0] <= reached->along[1] + splitter->pair->band;
    return cut->edge == reached->edge + 1 && reached->along[1] == INFINITY && cut->along[0] == -INFINITY;
}

/* An edge is fitted to its ends, so their rounding turns it: by more, the smaller it is for its distance from
 * the origin. And an arc that was too flat to stay one has the direction of its chord. */
bool edges_join_smoothly(const PosedOutline *posed, uint32_t before, uint32_t after, double band) {
    Vec in = posed_tangent(posed, before, 1), out = posed_tangent(posed, after, 0);
    double angle = vec_max_abs(vec_sub(in, out));
    const Vec *points = posed->outline->points;
    return angle <= SMOOTH_ANGLE || (angle <= (posed->outline->arcs ? MAX_BLUR_ANGLE : CONTACT_ANGLE) &&
                                     angle * min2(vec_distance(points[before], points[before + 1]),
                                                  vec_distance(points[after], points[after + 1])) <=
                                         NOISE_SHARE * band);
}

static bool breaks_at(const Splitter *splitter, uint32_t edge) {
    const PosedOutline *posed = splitter->posed;
    uint32_t before = outline_neighbour(posed->outline, edge, 0);
    return splitter->splitting == SPLIT_FACES &&
           (before == NO_EDGE || !edges_join_smoothly(posed, before, edge, splitter->pair->band));
}

static void add_gap_before(Splitter *splitter, const EdgeCut *cut) {
    if (follows_on(splitter, cut))
        return;
    Piece gap = {.edges = {splitter->reached.edge, cut->edge},
                 .ends = {splitter->reached.at[1], cut->at[0]},
                 .winding = splitter->other_is_solid ? splitter->winding : 0};
    LIST_PUSH(splitter->pieces, gap, splitter->pair->budget);
    splitter->is_on = false;
}

static void add_cut(Splitter *splitter, const EdgeCut *cut) {
    add_gap_before(splitter, cut);
    splitter->winding += cut->degree;
    bool same_edge = cut->edge == splitter->reached.edge;
    Pieces *pieces = splitter->pieces;
    if (splitter->is_on && same_edge && cut->along[1] <= splitter->reached.along[1]) {
        pieces->items[pieces->count - 1].is_flush |= cut->is_flush;
        return;
    }
    splitter->reached = *cut;
    if (splitter->splitting == SPLIT_CROSSINGS)
        return;
    uint32_t next = outline_neighbour(splitter->posed->outline, cut->edge, 1);
    bool ends_at_corner = cut->along[1] == INFINITY &&
                          (next == NO_EDGE ? splitter->splitting == SPLIT_FACES : breaks_at(splitter, next));
    if (splitter->is_on && (same_edge || !breaks_at(splitter, cut->edge))) {
        pieces->items[pieces->count - 1].edges[1] = cut->edge;
        pieces->items[pieces->count - 1].ends[1] = cut->at[1];
        pieces->items[pieces->count - 1].at_corner[1] = ends_at_corner;
        pieces->items[pieces->count - 1].is_flush |= cut->is_flush;
        return;
    }
    Piece piece = {
        .edges = {cut->edge, cut->edge},
        .ends = {cut->at[0], cut->at[1]},
        .on = true,
        .is_flush = cut->is_flush,
        .at_corner = {cut->along[0] == -INFINITY && breaks_at(splitter, cut->edge), ends_at_corner}};
    LIST_PUSH(pieces, piece, splitter->pair->budget);
    splitter->is_on = budget_ok(splitter->pair->budget);
}

/* A ring's first vertex is no end of a stretch that runs through it. */
static void join_around(const Splitter *splitter, const Chain *chain, size_t first_piece) {
    Pieces *pieces = splitter->pieces;
    if (!chain->closed || !splitter->is_on || !pieces->items[first_piece].on ||
        breaks_at(splitter, chain->first))
        return;
    Piece *first = &pieces->items[first_piece], *last = &pieces->items[pieces->count - 1];
    if (first == last) {
        first->whole = piece_length(splitter->posed, first) > DISTINCT_BANDS * splitter->pair->band;
    } else {
        first->laps = last->edges[0] == first->edges[1];
        first->edges[0] = last->edges[0];
        first->ends[0] = last->ends[0];
        first->at_corner[0] = last->at_corner[0];
        first->is_flush |= last->is_flush;
        pieces->count--;
    }
}

static EdgeCut cut_at_vertex(const PosedOutline *posed, uint32_t edge, int end) {
    Vec vertex = posed_point(posed, edge + (uint32_t)end);
    double along = end ? INFINITY : -INFINITY;
    return (EdgeCut){edge, 0, {along, along}, {vertex, vertex}, false};
}

/* Returns how many of the cuts were on this chain. */
static size_t split_chain(Splitter splitter, const Chain *chain, Side side, const EdgeCut *cuts,
                          size_t count) {
    if (chain->kind == CHAIN_SEAL)
        return 0;
    splitter.reached = cut_at_vertex(splitter.posed, bare_chain(chain).first, 0);
    int64_t steps = 1;
    if (splitter.other_is_solid)
        splitter.winding = posed_winding(&splitter.pair->posed[!side], splitter.reached.at[1], side, &steps);
    budget_spend(splitter.pair->budget, steps);
    size_t first_piece = splitter.pieces->count, used = 0;
    for (; used < count && cuts[used].edge <= chain->last; used++)
        add_cut(&splitter, &cuts[used]);
    EdgeCut end = cut_at_vertex(splitter.posed, chain->last - chain->anchored[1], 1);
    add_gap_before(&splitter, &end);
    join_around(&splitter, chain, first_piece);
    return used;
}

typedef LIST(uint32_t, 16) ChainIndices;

/* The chains that start near the other outline's box. One that does not, and is not cut, lies outside. */
static void find_near_chains(ChainIndices *near, const PosedPair *pair, Side side, uint32_t index) {
    const Outline *outline = posed_pair_outline(pair, side);
    const BvhNode *node = &outline->nodes[index];
    if (!node->has_chain_start || !budget_spend(pair->budget, 1))
        return;
    Obb own = posed_obb(&pair->posed[side], index), other = posed_obb(&pair->posed[!side], 0);
    if (obb_gap(&own, &other, vec(0, 0)) > pair->band)
        return;
    for (uint32_t child = 0; child < 2 && node->count == 0; child++)
        find_near_chains(near, pair, side, node->first + child);
    for (const uint32_t *edge = outline->order + node->first;
         edge < outline->order + node->first + node->count; edge++)
        if (*edge == outline_chain(outline, *edge)->first)
            LIST_PUSH(near, outline->chain_of[*edge], pair->budget);
}

static int compare_indices(const void *a, const void *b) {
    return compare_numbers(*(const uint32_t *)a, *(const uint32_t *)b);
}

bool pieces_split(Pieces *pieces, const PosedPair *pair, const EdgeIntersections *intersections, Side side,
                  Splitting splitting) {
    const Outline *outline = posed_pair_outline(pair, side);
    Splitter splitter = {.pieces = pieces,
                         .pair = pair,
                         .posed = &pair->posed[side],
                         .splitting = splitting,
                         .other_is_solid =
                             posed_pair_outline(pair, !side)->has_solid && splitting != SPLIT_FACES};
    EdgeCuts cuts;
    ChainIndices chains;
    LIST_INIT(&cuts);
    LIST_INIT(&chains);
    for (size_t i = 0; i < intersections->count; i++)
        if (!edges_have_anchor(pair, intersections->items[i].edges) &&
            (splitting != SPLIT_CROSSINGS || intersections->items[i].where.degree != 0))
            LIST_PUSH(&cuts, cut_of_intersection(pair, &intersections->items[i], side, splitting),
                      pair->budget);
    LIST_SORT(&cuts, compare_cuts);
    if (outline->chain_count == 1) {
        LIST_PUSH(&chains, 0, pair->budget);
    } else {
        if (splitter.other_is_solid)
            find_near_chains(&chains, pair, side, 0);
        for (size_t i = 0; i < cuts.count; i++)
            LIST_PUSH(&chains, outline->chain_of[cuts.items[i].edge], pair->budget);
        LIST_SORT(&chains, compare_indices);
    }
    uint32_t split = 0;
    for (size_t i = 0, next = 0; i < chains.count && budget_ok(pair->budget); i++)
        if (i == 0 || chains.items[i] != chains.items[i - 1]) {
            next += split_chain(splitter, &outline->chains[chains.items[i]], side, cuts.items + next,
                                cuts.count - next);
            split++;
        }
    LIST_FREE(&chains);
    LIST_FREE(&cuts);
    return split < outline->chain_count;
}

static Leg leg_from(const PosedOutline *posed, const Piece *piece, uint32_t edge, Vec start,
                    bool may_be_last) {
    bool is_last = may_be_last && edge == piece->edges[1];
    return (Leg){edge, is_last, {start, is_last ? piece->ends[1] : posed_point(posed, edge + 1)}};
}

Leg piece_first_leg(const PosedOutline *posed, const Piece *piece) {
    return leg_from(posed, piece, piece->edges[0], piece->ends[0], !piece->laps);
}

Leg piece_next_leg(const PosedOutline *posed, const Piece *piece, const Leg *leg) {
    if (leg->is_last)
        return (Leg){.edge = NO_EDGE};
    return leg_from(posed, piece, outline_neighbour(posed->outline, leg->edge, 1), leg->ends[1], true);
}

double piece_length(const PosedOutline *posed, const Piece *piece) {
    double length = 0;
    for (Leg leg = piece_first_leg(posed, piece); leg.edge != NO_EDGE;
         leg = piece_next_leg(posed, piece, &leg))
        length += vec_distance(leg.ends[0], leg.ends[1]);
    return length;
}

static int compare_x(const void *a, const void *b) {
    return compare_numbers(((const Vec *)a)->x, ((const Vec *)b)->x);
}

static int compare_y(const void *a, const void *b) {
    return compare_numbers(((const Vec *)a)->y, ((const Vec *)b)->y);
}

/* Values of x that differ by rounding alone count as equal, so that the order is the one that is printed. */
static size_t sort_without_repeats(Vec *points, size_t count, double band) {
    qsort(points, count, sizeof *points, compare_x);
    for (size_t first = 0, end = 1; first < count; first = end++) {
        while (end < count && points[end].x - points[end - 1].x <= NEGLIGIBLE_SHARE * band)
            end++;
        qsort(points + first, end - first, sizeof *points, compare_y);
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        bool repeats = false;
        for (size_t back = 1; back <= kept && back <= 8 && !repeats; back++)
            repeats = same_place(points[kept - back], points[i], band);
        if (!repeats)
            points[kept++] = points[i];
    }
    return kept;
}

/* Vertices within the blur of a tangency do not make it a stretch. It is at a corner, if it has one. */
static Vec end_of_piece(const Piece *piece, int end, double blur) {
    if (piece->is_flush || piece->at_corner[end] || vec_distance(piece->ends[0], piece->ends[1]) > blur)
        return piece->ends[end];
    return piece->at_corner[!end] ? piece->ends[!end] : vec_mid(piece->ends[0], piece->ends[1]);
}

collide_points pieces_ends(const Pieces *pieces, const PosedPair *pair) {
    size_t count = 0;
    for (size_t i = 0; i < pieces->count; i++)
        count += pieces->items[i].on && !pieces->items[i].whole ? 2 : 0;
    Vec *points = count > 0 ? malloc(count * sizeof *points) : NULL;
    if (!points) {
        if (count > 0)
            budget_fail(pair->budget, COLLIDE_NO_MEMORY);
        return (collide_points){NULL, 0};
    }
    count = 0;
    double blur = min2(outline_blur(posed_pair_outline(pair, SIDE_A), pair->band),
                       outline_blur(posed_pair_outline(pair, SIDE_B), pair->band));
    for (const Piece *piece = pieces->items; piece < pieces->items + pieces->count; piece++)
        for (int end = 0; end < 2 && piece->on && !piece->whole; end++)
            points[count++] = end_of_piece(piece, end, blur);
    return (collide_points){points, sort_without_repeats(points, count, pair->band)};
}
