/* Headings are compared as plain numbers, and a tie counts as if the body were turned a little to the right.
 * So each span meets exactly the features that it must, and neighbouring tracks end in the very same point.
 */
#include "width/convolution.h"

#include "curve/scan.h"

#define FULL_TURN 8

/* An edge, and a corner that is cut where it passes +x. */
#define MAX_EDGE_FEATURES 3

static const Vec quadrant_axes[] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

static int quadrant_of(Vec direction) {
    if (direction.x > 0 && direction.y >= 0)
        return 0;
    return direction.y > 0 ? 1 : 2 + (direction.x >= 0);
}

static double heading_at(const Track *edge, int end) {
    int quadrant = quadrant_of(edge->axis);
    return 2 * quadrant + 1 +
           (track_is_curved(edge) ? edge->slopes[end] : slope_against(quadrant_axes[quadrant], edge->axis));
}

static double wrapped(double heading) {
    return heading < FULL_TURN ? heading : 0;
}

/* One that turns right back is convex. If it is the tip of a crack, that only adds a copy of the body. */
static int corner_features(const Track *before, const Track *edge, ChainKind kind, Feature *features) {
    double in = wrapped(heading_at(before, 1)), out = wrapped(heading_at(edge, 0));
    double to_the_left = out < in ? out - in + FULL_TURN : out - in;
    bool is_convex = to_the_left < FULL_TURN / 2.0 ||
                     vec_dot(track_end_tangent(before, 1), track_end_tangent(edge, 0)) < CUSP_COSINE;
    double low = is_convex ? in : out, high = is_convex ? out : in;
    Track point = track_straight(edge->ends[0], edge->ends[0], edge->axis);
    int count = 0;
    if (high < low) {
        features[count++] = (Feature){{low, FULL_TURN}, is_convex ? 1 : -1, kind, point};
        low = 0;
    }
    if (low < high)
        features[count++] = (Feature){{low, high}, is_convex ? 1 : -1, kind, point};
    return count;
}

static int edge_features(const Track *before, const Track *edge, ChainKind kind,
                         Feature features[MAX_EDGE_FEATURES]) {
    int count = corner_features(before, edge, kind, features);
    double first = heading_at(edge, 0), last = heading_at(edge, 1);
    if (first == last)
        features[count] = (Feature){{wrapped(first), wrapped(first)},
                                    0,
                                    kind,
                                    track_straight(edge->ends[0], edge->ends[1], track_end_tangent(edge, 0))};
    else if (first < last)
        features[count] = (Feature){{first, last}, 1, kind, *edge};
    else
        features[count] = (Feature){{last, first}, -1, kind, track_reversed(edge)};
    return count + 1;
}

static int quadrant_within(const Feature *arc) {
    return (int)(arc->headings[0] / 2);
}

static Vec point_at(const Feature *feature, double heading) {
    const Track *track = &feature->track;
    if (!track_is_curved(track) || heading == feature->headings[0] || heading == feature->headings[1])
        return track->ends[heading == feature->headings[1]];
    return track_sample(track, heading - 2 * quadrant_within(feature) - 1, NULL).point;
}

static void hand_on(const Convolution *convolution, const Feature *const pair[2], const Track *track,
                    bool is_backward) {
    convolution->take(convolution->context, &(SumTrack){*track, {pair[0]->kind, pair[1]->kind}, is_backward});
}

static void add_span(const Convolution *convolution, const Feature *const pair[2], int side) {
    const Feature *span = pair[side], *bend = pair[!side];
    double heading = side && span->headings[0] == 0 ? FULL_TURN : span->headings[0];
    if (heading < bend->headings[0] || heading > bend->headings[1] || heading == bend->headings[!side])
        return;
    Track track = track_mapped(&span->track, point_at(bend, heading), 1);
    track = bend->turn > 0 ? track : track_reversed(&track);
    hand_on(convolution, pair, &track, bend->turn < 0);
}

/* Of two features that both turn, and of which at least one is an arc. */
static Track sum_between(const Feature *const pair[2], const double headings[2]) {
    int quadrant = quadrant_within(pair[!track_is_curved(&pair[0]->track)]);
    Track sum = {.axis = quadrant_axes[quadrant]};
    for (int end = 0; end < 2; end++) {
        sum.ends[end] = vec_add(point_at(pair[0], headings[end]), point_at(pair[1], headings[end]));
        sum.slopes[end] = headings[end] - 2 * quadrant - 1;
    }
    for (int side = 0; side < 2; side++) {
        const Track *track = &pair[side]->track;
        sum.origin = vec_add(sum.origin, track_is_curved(track) ? track->origin : track->ends[0]);
        if (track_is_curved(track)) {
            sum.signs[sum.arc_count] = track->signs[0];
            sum.arcs[sum.arc_count++] = track->arcs[0];
        }
    }
    return sum;
}

static void add_curve(const Convolution *convolution, const Feature *const pair[2]) {
    double headings[2] = {max2(pair[0]->headings[0], pair[1]->headings[0]),
                          min2(pair[0]->headings[1], pair[1]->headings[1])};
    if (headings[0] >= headings[1] || !budget_spend(convolution->budget, CURVE_STEPS))
        return;
    Track sum = sum_between(pair, headings);
    Sample cuts[MAX_SCAN_CUTS];
    bool are_opposed = pair[0]->turn != pair[1]->turn;
    int count =
        are_opposed && sum.arc_count > 1 ? track_cusps(&sum, FINE_SHARE * convolution->band, cuts) - 1 : 1;
    cuts[0] = track_end(&sum, 0);
    cuts[count] = track_end(&sum, 1);
    for (int i = 0; i < count; i++) {
        Track piece = track_between(&sum, &cuts[i], &cuts[i + 1]);
        piece = are_opposed ? track_reversed(&piece) : piece;
        hand_on(convolution, pair, &piece, !vec_equal(piece.axis, sum.axis));
    }
}

void convolve_edge(const Convolution *convolution, const Track *before, const Track *edge, ChainKind kind) {
    Feature own[MAX_EDGE_FEATURES];
    int count = edge_features(before, edge, kind, own);
    if (!budget_spend(convolution->budget, 1 + (int64_t)convolution->body.count / 2))
        return;
    for (int i = 0; i < count; i++)
        for (size_t j = 0; j < convolution->body.count; j++) {
            const Feature *pair[2] = {&own[i], &convolution->body.items[j]};
            if (!pair[0]->turn != !pair[1]->turn)
                add_span(convolution, pair, !pair[1]->turn);
            else if (track_is_curved(&pair[0]->track) || track_is_curved(&pair[1]->track))
                add_curve(convolution, pair);
        }
}

/* The edges of an outline's loops, one after another. */
typedef struct LoopWalk {
    const PosedOutline *posed;
    uint32_t chain, step; /* the next */
    Track before, edge;
    ChainKind kind;
} LoopWalk;

/* The steps from `count` on go back along the chain. */
static Track edge_at_step(const PosedOutline *posed, uint32_t first, uint32_t count, uint32_t step) {
    Track edge = posed_edge(posed, first + (step < count ? step : 2 * count - 1 - step));
    return step < count ? edge : track_reversed(&edge);
}

/* Anchors and seals lie within a solid, and add nothing. */
static bool loop_walk_next(LoopWalk *walk) {
    const Outline *outline = walk->posed->outline;
    for (; walk->chain < outline->chain_count; walk->chain++, walk->step = 0) {
        const Chain *chain = &outline->chains[walk->chain];
        uint32_t first = bare_chain(chain).first, count = bare_chain(chain).last + 1 - first;
        uint32_t step = walk->step++, loop = chain->closed ? count : 2 * count;
        if (step == (chain->kind == CHAIN_SOLID ? count : 2 * count))
            continue;
        walk->before =
            step == 0 || step == loop ? edge_at_step(walk->posed, first, count, step + loop - 1) : walk->edge;
        walk->edge = edge_at_step(walk->posed, first, count, step);
        walk->kind = chain->kind;
        return true;
    }
    return false;
}

void convolve_outline(const Convolution *convolution, const PosedOutline *posed) {
    for (LoopWalk walk = {.posed = posed}; budget_ok(convolution->budget) && loop_walk_next(&walk);)
        convolve_edge(convolution, &walk.before, &walk.edge, walk.kind);
}

void convolution_open(Convolution *convolution, const PosedOutline *body, int sign) {
    LIST_INIT(&convolution->body);
    for (LoopWalk walk = {.posed = body}; loop_walk_next(&walk);) {
        Track before = track_mapped(&walk.before, vec(0, 0), sign),
              edge = track_mapped(&walk.edge, vec(0, 0), sign);
        Feature features[MAX_EDGE_FEATURES];
        int count = edge_features(&before, &edge, walk.kind, features);
        for (int i = 0; i < count; i++)
            LIST_PUSH(&convolution->body, features[i], convolution->budget);
    }
}

void convolution_close(Convolution *convolution) {
    LIST_FREE(&convolution->body);
}
