#include "contact/edge_intersections.h"

/* An anchor says on which side of its chain a thin edge is, where that passes the chain's foot. So it is
 * drawn out far beyond the pair's band, however wide that is, and only what meets the foot counts. */
static int intersect_at_foot(const PosedPair *pair, EdgePair edges, Side side, Track tracks[2],
                             Intersection found[MAX_INTERSECTIONS]) {
    const Chain *chain = outline_chain(posed_pair_outline(pair, side), edges.of[side]);
    int foot = chain->anchored[0] && edges.of[side] == chain->first;
    Track *anchor = &tracks[side];
    anchor->ends[!foot] =
        vec_step(anchor->ends[foot], anchor->axis, (foot ? -1 : 1) * ANCHOR_BANDS * pair->band);
    for (int i = tracks_intersect(&tracks[SIDE_A], &tracks[SIDE_B], pair->band, found); i-- > 0;)
        if (found[i].near_end[side][foot]) {
            found[0] = found[i];
            return 1;
        }
    return 0;
}

bool edge_intersections_add(EdgeIntersections *intersections, const PosedPair *pair, EdgePair edges) {
    bool is_anchor[2] = {outline_is_anchor(posed_pair_outline(pair, SIDE_A), edges.of[SIDE_A]),
                         outline_is_anchor(posed_pair_outline(pair, SIDE_B), edges.of[SIDE_B])};
    if (is_anchor[SIDE_A] && is_anchor[SIDE_B])
        return false; /* both are buried */
    Track tracks[2] = {posed_pair_edge(pair, edges, SIDE_A), posed_pair_edge(pair, edges, SIDE_B)};
    Intersection found[MAX_INTERSECTIONS];
    Side anchored = is_anchor[SIDE_A] ? SIDE_A : SIDE_B;
    int count = is_anchor[anchored] && posed_pair_kind(pair, edges, !anchored) == CHAIN_THIN
                    ? intersect_at_foot(pair, edges, anchored, tracks, found)
                    : tracks_intersect(&tracks[SIDE_A], &tracks[SIDE_B], pair->band, found);
    if (track_is_curved(&tracks[SIDE_A]) || track_is_curved(&tracks[SIDE_B]))
        budget_spend(pair->budget, CURVE_STEPS);
    bool crosses = false;
    for (int i = 0; i < count; i++) {
        const Intersection *where = &found[i];
        LIST_PUSH(intersections, ((EdgeIntersection){.where = *where, .edges = edges}), pair->budget);
        crosses |= where->degree != 0 && !intersection_has_end(where, SIDE_A) &&
                   !intersection_has_end(where, SIDE_B);
    }
    return crosses && !edges_pass_freely(pair, edges) && budget_ok(pair->budget);
}

bool edge_intersections_gather(EdgeIntersections *intersections, const PosedPair *pair,
                               bool stop_at_crossing) {
    EdgeWalk walk;
    edge_walk_still(&walk, pair);
    bool crosses = false;
    for (EdgePair edges; !(crosses && stop_at_crossing) && edge_walk_next(&walk, &edges);)
        crosses |= edge_intersections_add(intersections, pair, edges);
    return crosses;
}

/* With more, the walk down both trees is quicker than trying each against each. */
#define MOST_NEAR_EDGES 32

typedef struct NearEdges {
    uint32_t items[MOST_NEAR_EDGES], count;
} NearEdges;

/* Adds the edges below a node that may meet the box. False if there are too many. */
static bool add_near_edges(const PosedOutline *posed, uint32_t index, Aabb box, NearEdges *edges,
                           Budget *budget) {
    const BvhNode *node = &posed->outline->nodes[index];
    Obb own = posed_obb(posed, index), other = obb_of_aabb(box);
    if (!budget_spend(budget, 1 + node->count) || obb_gap(&own, &other, vec(0, 0)) > 0)
        return true;
    if (node->count == 0)
        return add_near_edges(posed, node->first, box, edges, budget) &&
               add_near_edges(posed, node->first + 1, box, edges, budget);
    for (uint32_t i = 0; i < node->count; i++) {
        uint32_t edge = posed->outline->order[node->first + i];
        double off_line =
            fabs(vec_cross(posed_tangent(posed, edge, 0), vec_sub(other.centre, posed_point(posed, edge))));
        if (!aabb_near(posed_edge_aabb(posed, edge), box, 0) ||
            (!posed_arc(posed, edge) && off_line > other.half.x + other.half.y))
            continue;
        if (edges->count == MOST_NEAR_EDGES)
            return false;
        edges->items[edges->count++] = edge;
    }
    return true;
}

/* Whether it holds a vertex outside the box, across which its cluster may go on. */
static bool runs_out_of(const PosedPair *pair, const EdgeIntersection *at, Aabb box) {
    for (Side side = SIDE_A; side <= SIDE_B; side++)
        for (uint32_t end = 0; end < 2; end++) {
            Vec vertex = posed_point(&pair->posed[side], at->edges.of[side] + end);
            if (at->where.near_end[side][end] && !aabb_near(box, aabb_of(vertex, vertex), 0))
                return true;
        }
    return false;
}

void edge_intersections_gather_near(EdgeIntersections *intersections, const PosedPair *pair, Aabb box) {
    NearEdges near[2];
    bool is_whole = aabb_max_abs(box) < INFINITY;
    box = aabb_grow(box, DISTINCT_BANDS * pair->band);
    for (Side side = SIDE_A; side <= SIDE_B && is_whole; side++) {
        near[side].count = 0;
        is_whole = add_near_edges(&pair->posed[side], 0, aabb_grow(box, CLEAR_BANDS * pair->band),
                                  &near[side], pair->budget);
    }
    for (uint32_t i = 0; is_whole && i < near[SIDE_A].count; i++)
        for (uint32_t j = 0; j < near[SIDE_B].count && budget_spend(pair->budget, 2); j++)
            edge_intersections_add(intersections, pair,
                                   (EdgePair){{near[SIDE_A].items[i], near[SIDE_B].items[j]}});
    for (size_t i = 0; is_whole && i < intersections->count; i++)
        is_whole = !runs_out_of(pair, &intersections->items[i], box);
    if (!is_whole) {
        intersections->count = 0;
        edge_intersections_gather(intersections, pair, false);
    }
}

Vec edge_intersection_middle(const PosedPair *pair, const EdgeIntersection *intersection, Side side) {
    Vec middle = vec_mid(intersection->where.on[side][0], intersection->where.on[side][1]);
    Track edge = posed_pair_edge(pair, intersection->edges, side);
    return intersection->where.shared ? track_over_chord(&edge, middle) : middle;
}

static int compare_edge_pairs(EdgePair a, EdgePair b) {
    Side side = a.of[SIDE_A] != b.of[SIDE_A] ? SIDE_A : SIDE_B;
    return compare_numbers(a.of[side], b.of[side]);
}

static int compare_intersections(const void *a, const void *b) {
    return compare_edge_pairs(((const EdgeIntersection *)a)->edges, ((const EdgeIntersection *)b)->edges);
}

/* The intersection of two edges that holds this end of this side's edge, or NULL. */
static const EdgeIntersection *find_intersection(const EdgeIntersections *intersections, EdgePair edges,
                                                 Side side, int end) {
    size_t low = 0, high = intersections->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (compare_edge_pairs(intersections->items[middle].edges, edges) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < intersections->count && compare_edge_pairs(intersections->items[low].edges, edges) == 0;
         low++)
        if (intersections->items[low].where.near_end[side][end])
            return &intersections->items[low];
    return NULL;
}

/* Union-find, with path halving. */
static uint32_t head_of(EdgeIntersection *items, uint32_t index) {
    while (items[index].cluster != index)
        index = items[index].cluster = items[items[index].cluster].cluster;
    return index;
}

/* Joins an intersection to those across its near vertices. Returns whether one of the vertices has none. */
static bool link_intersection(EdgeIntersections *intersections, const PosedPair *pair, uint32_t index) {
    bool has_free_end = false;
    for (Side side = SIDE_A; side <= SIDE_B; side++)
        for (int end = 0; end < 2; end++) {
            if (!intersections->items[index].where.near_end[side][end])
                continue;
            EdgePair across = intersections->items[index].edges;
            across.of[side] = outline_neighbour(posed_pair_outline(pair, side), across.of[side], end);
            const EdgeIntersection *next = find_intersection(intersections, across, side, !end);
            if (next) {
                uint32_t head = head_of(intersections->items, (uint32_t)(next - intersections->items));
                intersections->items[head_of(intersections->items, index)].cluster = head;
            }
            has_free_end |= !next;
        }
    return has_free_end;
}

void edge_intersections_cluster(EdgeIntersections *intersections, const PosedPair *pair) {
    LIST_SORT(intersections, compare_intersections);
    EdgeIntersection *items = intersections->items;
    for (uint32_t i = 0; i < intersections->count; i++) {
        items[i].cluster = i;
        items[i].degree = 0;
    }
    for (uint32_t i = 0; i < intersections->count; i++)
        items[i].loose = link_intersection(intersections, pair, i);
    for (uint32_t i = 0; i < intersections->count; i++) {
        items[i].cluster = head_of(items, i);
        items[items[i].cluster].degree += items[i].where.degree;
        items[items[i].cluster].loose |= items[i].loose;
    }
}
