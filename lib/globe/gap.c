/* Branch and bound down both outlines' BVHs, and on through halves of their edges: an edge that is straight
 * in degrees is a curve on the globe. */
#include "globe/bound.h"
#include "globe/closest.h"

/* A stretch is short enough once it spans so many degrees, and an arc has been halved so often. */
#define LONGEST_STRETCH 1.0
#define ARC_HALVINGS 3

/* The bound falls short by up to this share, as the radius of curvature varies. */
#define BOUND_SLACK 0.01

#define STRETCH_STEPS 100

typedef struct Patch {
    Aabb box;
    const BvhNode *node; /* NULL for a stretch */
    Stretch stretch;
    int halvings;
} Patch;

typedef struct GapSearch {
    const PosedOutline *posed;
    GlobeGap best;
    double limit; /* the bound of the best distance */
    Budget *budget;
} GapSearch;

static Patch patch_of_node(const PosedOutline *posed, uint32_t node) {
    Obb obb = posed_obb(posed, node);
    Patch patch; /* the rest is never read */
    patch.box = obb_aabb(&obb);
    patch.node = &posed->outline->nodes[node];
    return patch;
}

/* No edge turns back in x or y, so its ends bound it. One along a pole is a point. */
static Patch patch_of_stretch(Stretch stretch, int halvings) {
    if (fabs(stretch.ends[0].y + stretch.ends[1].y) >= 180)
        stretch = (Stretch){.ends = {stretch.ends[0], stretch.ends[0]}};
    return (Patch){aabb_of(stretch.ends[0], stretch.ends[1]), NULL, stretch, halvings};
}

static double extent(const Patch *patch) {
    return vec_max_abs(aabb_size(patch->box));
}

static bool is_short(const Patch *patch) {
    return !patch->node && extent(patch) <= LONGEST_STRETCH &&
           (!patch->stretch.curve || patch->halvings >= ARC_HALVINGS);
}

static unsigned divide(const PosedOutline *posed, const Patch *patch, Patch parts[MAX_TRACED_EDGES]) {
    const BvhNode *node = patch->node;
    if (node && node->count > 0) {
        INVARIANT(node->count <= MAX_TRACED_EDGES);
        for (unsigned i = 0; i < node->count; i++)
            parts[i] = patch_of_stretch(stretch_of_edge(posed, posed->outline->order[node->first + i]), 0);
        return node->count;
    }
    for (unsigned i = 0; i < 2; i++)
        parts[i] = node ? patch_of_node(posed, node->first + i)
                        : patch_of_stretch(stretch_half(patch->stretch, (int)i), patch->halvings + 1);
    return 2;
}

static double radius_of(const Patch *patch) {
    return vec_length(aabb_size(patch->box)) / 2 * MOST_METRES_PER_DEGREE;
}

/* Between detailed coasts far apart, the slack would leave thousands of pairs. The triangle inequality has
 * none. */
static bool centres_rule_out(const GapSearch *search, const Patch *a, const Patch *b) {
    if (!a->node && !b->node)
        return false;
    double radii = radius_of(a) + radius_of(b);
    return radii < BOUND_SLACK * search->best.distance && search->best.distance < INFINITY &&
           geodesic_distance(aabb_centre(a->box), aabb_centre(b->box)) - radii >= search->best.distance;
}

static void descend(GapSearch *search, const Patch *a, const Patch *b) {
    if (is_short(a) && is_short(b)) {
        double before = search->best.distance;
        budget_spend(search->budget, STRETCH_STEPS);
        stretches_lower_gap(&a->stretch, &b->stretch, &search->best);
        if (search->best.distance < before)
            search->limit = globe_bound_of(search->best.distance);
        return;
    }
    if (centres_rule_out(search, a, b))
        return;
    bool divides_b = is_short(a) || (!is_short(b) && extent(b) > extent(a));
    Patch parts[MAX_TRACED_EDGES];
    double bounds[MAX_TRACED_EDGES];
    unsigned count = divide(&search->posed[divides_b], divides_b ? b : a, parts);
    for (unsigned i = 0; i < count; i++)
        bounds[i] = globe_bound(parts[i].box, (divides_b ? a : b)->box);
    for (unsigned round = 0; round < count && budget_spend(search->budget, 2); round++) {
        unsigned next = 0;
        for (unsigned i = 1; i < count; i++)
            next = bounds[i] < bounds[next] ? i : next;
        if (bounds[next] >= search->limit)
            return;
        bounds[next] = INFINITY;
        descend(search, divides_b ? a : &parts[next], divides_b ? &parts[next] : b);
    }
}

static Patch whole(const PosedOutline *posed) {
    return outline_edge_count(posed->outline) == 1 ? patch_of_stretch(stretch_of_edge(posed, 0), 0)
                                                   : patch_of_node(posed, 0);
}

GlobeGap globe_gap(const PosedOutline posed[2], double limit, Budget *budget) {
    GapSearch search = {posed, {.distance = limit}, globe_bound_of(limit), budget};
    Patch a = whole(&posed[0]), b = whole(&posed[1]);
    descend(&search, &a, &b);
    return search.best.distance < limit ? search.best : (GlobeGap){.distance = INFINITY};
}
