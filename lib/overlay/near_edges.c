/* Sweep and prune along x, in level strips a few edges high. That needs no tree, and a sorted graph is
 * already in its order. Where the boxes of edges pile up, as those of long slanting ones do, it gives up, and
 * a BVH of oriented boxes is joined with itself. Where crossings do not matter, edges are swept against
 * vertices alone. */
#include "overlay/near_edges.h"

#include "math/interval.h"
#include "shape/bvh.h"

enum {
    STRIP_HEIGHT = 4,      /* in mean heights of an edge */
    EDGES_IN_STRIP = 48,   /* on average, at least */
    TESTS_PER_EDGE = 200,  /* of two boxes, that the sweep may take: about what the BVH would cost */
    VERTICES_PER_TEST = 8, /* that take as long to try against an edge */
    TESTS_PER_MISS = 8,    /* what a visit counts for if the edges do not meet */
};

typedef struct SweptEdge {
    Aabb box;
    uint32_t vertices[2];
    uint32_t edge, team; /* two edges of one team, other than 0, are no pair */
} SweptEdge;

typedef struct Strips {
    double bottom, rate;
    uint32_t count;
} Strips;

typedef struct Finder {
    Graph *graph;
    const NearEdges *search;
    int64_t tests_left;
    uint32_t *order; /* of the edges in the leaves */
    BvhNode *nodes;
    uint32_t *teams; /* by node: that of all its edges, or 0 */
} Finder;

static uint32_t team_of(const Finder *finder, uint32_t edge) {
    const EdgeLabel *label = &finder->graph->edges.items[edge].label;
    if (finder->search->choice == EDGES_NOT_NODED)
        return label->source >= FIRST_NODED_SOURCE && finder->graph->noded_sources > 0 ? label->source : 0;
    return finder->search->choice == EDGES_NEW && !label->is_new;
}

/* Most near pairs are neighbours in a chain. Edges are monotone, so they part if their boxes touch only at a
 * corner, or along a side that both clearly leave. */
static inline bool part_by_their_boxes(const SweptEdge *a, const SweptEdge *b, double band) {
    Lanes lows[2] = {lanes_load(&a->box.min), lanes_load(&b->box.min)},
          highs[2] = {lanes_load(&a->box.max), lanes_load(&b->box.max)};
    unsigned touch = lanes_at_least(lanes_max(lows[0], lows[1]), lanes_min(highs[0], highs[1]));
    if (touch != 3 && !(touch & lanes_at_least(lanes_min(highs[0] - lows[0], highs[1] - lows[1]),
                                               lanes_both(MARGIN_BANDS * band))))
        return false;
    return a->vertices[1] == b->vertices[0] || a->vertices[0] == b->vertices[0] ||
           a->vertices[1] == b->vertices[1];
}

/* Whether two spans share a vertex, and plainly part there. */
static inline bool part_at_an_angle(const Graph *graph, const GraphEdge *a, const GraphEdge *b) {
    int end_a = a->vertices[1] == b->vertices[0] || a->vertices[1] == b->vertices[1];
    int end_b = a->vertices[end_a] == b->vertices[1];
    if (a->vertices[end_a] != b->vertices[end_b] || a->arc || b->arc)
        return false;
    Vec corner = graph_end(graph, a, end_a);
    Vec to_a = vec_sub(graph_end(graph, a, !end_a), corner),
        to_b = vec_sub(graph_end(graph, b, !end_b), corner);
    double longer = max2(vec_max_abs(to_a), vec_max_abs(to_b));
    return fabs(vec_cross(to_a, to_b)) > CLEAR_BANDS * graph->band * longer;
}

static void visit(Finder *finder, uint32_t a, uint32_t b) {
    const GraphEdge *edges = finder->graph->edges.items;
    if (part_at_an_angle(finder->graph, &edges[a], &edges[b]) ||
        !finder->search->visit(finder->search->context, a, b))
        finder->tests_left -= TESTS_PER_MISS;
    else
        finder->tests_left += TESTS_PER_EDGE;
}

/* Of two edges whose boxes are near, in the graph's order. */
static inline bool may_meet(const SweptEdge *a, const SweptEdge *b, double band) {
    return !part_by_their_boxes(a, b, band) && (a->team != b->team || !a->team);
}

static inline SweptEdge swept_edge(const Finder *finder, uint32_t index) {
    const GraphEdge *edge = &finder->graph->edges.items[index];
    Vec from = graph_end(finder->graph, edge, 0), to = graph_end(finder->graph, edge, 1);
    return (SweptEdge){
        aabb_of(from, to), {edge->vertices[0], edge->vertices[1]}, index, team_of(finder, index)};
}

/* Its range of y, and a band more. */
static inline Interval heights_of(const Graph *graph, uint32_t index) {
    const GraphEdge *edge = &graph->edges.items[index];
    double from = graph_end(graph, edge, 0).y, to = graph_end(graph, edge, 1).y;
    return (Interval){min2(from, to), max2(from, to) + graph->band};
}

static inline uint32_t strip_at(const Strips *strips, double y) {
    return (uint32_t)(int32_t)((y - strips->bottom) * strips->rate);
}

static Strips plan_strips(const Graph *graph) {
    double bottom = INFINITY, top = -INFINITY, heights = 0, count = (double)graph->edges.count;
    for (uint32_t i = 0; i < graph->edges.count; i++) {
        Interval range = heights_of(graph, i);
        bottom = min2(bottom, range.low);
        top = max2(top, range.high);
        heights += interval_length(range);
    }
    Strips strips = {bottom, min2(count / (STRIP_HEIGHT * heights), count / EDGES_IN_STRIP / (top - bottom)),
                     0};
    strips.count = strip_at(&strips, top) + 1;
    return strips;
}

/* A pair belongs to the lowest strip that both edges reach. `swept` has room for one more. */
static void sweep_strip(Finder *finder, const Strips *strips, uint32_t strip, SweptEdge *swept,
                        size_t count) {
    double band = finder->graph->band;
    swept[count].box.min.x = INFINITY;
    for (const SweptEdge *a = swept; a < swept + count && finder->tests_left > 0; a++) {
        const SweptEdge *b = a + 1;
        for (double right = a->box.max.x + band; b->box.min.x <= right; b++) {
            double low = max2(a->box.min.y, b->box.min.y);
            if (low <= min2(a->box.max.y, b->box.max.y) + band && may_meet(a, b, band) &&
                strip_at(strips, low) == strip)
                visit(finder, a->edge, b->edge);
        }
        finder->tests_left -= b - a;
        if (!budget_spend(finder->graph->budget, (b - a) / 8))
            return;
    }
}

/* By a counting sort, which keeps the order by x. Returns the edges of all strips, which end at `ends`. */
static uint32_t *fill_strips(const Graph *graph, const Strips *strips, uint32_t *ends, size_t *fullest) {
    for (uint32_t i = 0; i < graph->edges.count; i++) {
        Interval range = heights_of(graph, i);
        for (uint32_t s = strip_at(strips, range.low), last = strip_at(strips, range.high); s <= last; s++)
            ends[s + 1]++;
    }
    for (uint32_t s = 0; s < strips->count; s++) {
        *fullest = ends[s + 1] > *fullest ? ends[s + 1] : *fullest;
        ends[s + 1] += ends[s];
    }
    uint32_t *members = graph_allocate(graph, ends[strips->count], sizeof *members);
    for (uint32_t i = 0; members && i < graph->edges.count; i++) {
        Interval range = heights_of(graph, i);
        for (uint32_t s = strip_at(strips, range.low), last = strip_at(strips, range.high); s <= last; s++)
            members[ends[s]++] = i;
    }
    return members;
}

static void sweep_and_prune(Finder *finder) {
    const Graph *graph = finder->graph;
    size_t count = graph->edges.count, fullest = count;
    Strips strips = count < (size_t)2 * EDGES_IN_STRIP ? (Strips){0, 0, 1} : plan_strips(graph);
    uint32_t *ends = NULL, *members = NULL;
    if (strips.count > 1) {
        fullest = 0;
        ends = graph_allocate_zeros(graph, strips.count + 1, sizeof *ends);
        members = ends ? fill_strips(graph, &strips, ends, &fullest) : NULL;
    }
    SweptEdge *swept = graph_allocate(graph, fullest + 1, sizeof *swept);
    for (uint32_t strip = 0, first = 0; swept && strip < strips.count && finder->tests_left > 0; strip++) {
        uint32_t end = members ? ends[strip] : (uint32_t)count;
        for (uint32_t i = first; i < end; i++)
            swept[i - first] = swept_edge(finder, members ? members[i] : i);
        sweep_strip(finder, &strips, strip, swept, end - first);
        first = end;
    }
    free(ends);
    free(members);
    free(swept);
}

/* A vertex, and one of its edges. */
typedef struct SweptVertex {
    Vec point;
    uint32_t vertex, edge;
} SweptVertex;

/* By a counting sort, which keeps the order by x. A strip runs from its item of `starts` to an endless x. */
static SweptVertex *vertices_by_strip(const Graph *graph, const Strips *strips, uint32_t *starts) {
    size_t count = graph->points.count;
    SweptVertex *swept = graph_allocate(graph, count + strips->count, sizeof *swept);
    uint32_t *edges = graph_allocate(graph, count, sizeof *edges);
    if (edges) {
        for (uint32_t i = 0; i < graph->edges.count; i++)
            edges[graph->edges.items[i].vertices[0]] = edges[graph->edges.items[i].vertices[1]] = i;
        for (size_t i = 0; i < count; i++)
            starts[strip_at(strips, graph->points.items[i].y)]++;
        for (uint32_t s = 0, end = 0; s < strips->count; s++, end++) {
            starts[s] = end += starts[s];
            swept[end].point.x = INFINITY;
        }
        for (uint32_t i = (uint32_t)count; i-- > 0;) {
            Vec point = graph->points.items[i];
            swept[--starts[strip_at(strips, point.y)]] = (SweptVertex){point, i, edges[i]};
        }
    }
    free(edges);
    return swept;
}

/* Tries the vertices of a strip from `*start` on, and moves that past those which no later span can reach. */
static void sweep_span(Finder *finder, uint32_t index, const SweptVertex *swept, uint32_t *start) {
    const Graph *graph = finder->graph;
    const GraphEdge *span = &graph->edges.items[index];
    Vec from = graph_end(graph, span, 0), to = graph_end(graph, span, 1), run = vec_sub(to, from);
    double reach = CLEAR_BANDS * graph->band, margin = reach * vec_max_abs(run);
    Aabb box = aabb_grow(aabb_of(from, to), reach);
    while (swept[*start].point.x < box.min.x)
        ++*start;
    const SweptVertex *first = swept + *start, *at = first;
    for (; at->point.x <= box.max.x; at++)
        if (fabs(vec_cross(run, vec_sub(at->point, from))) <= margin && at->vertex != span->vertices[0] &&
            at->vertex != span->vertices[1] && at->point.y >= box.min.y && at->point.y <= box.max.y)
            visit(finder, index < at->edge ? index : at->edge, index < at->edge ? at->edge : index);
    finder->tests_left -= (at - first) / VERTICES_PER_TEST;
    budget_spend(graph->budget, (at - first) / VERTICES_PER_TEST / 8);
}

static void sweep_vertices(Finder *finder) {
    const Graph *graph = finder->graph;
    Strips strips = plan_strips(graph);
    uint32_t *starts = graph_allocate_zeros(graph, strips.count, sizeof *starts);
    SweptVertex *swept = vertices_by_strip(graph, &strips, starts);
    for (uint32_t i = 0; i < graph->edges.count && finder->tests_left > 0 && budget_ok(graph->budget); i++) {
        Interval range = heights_of(graph, i);
        uint32_t last = strip_at(&strips, range.high);
        for (uint32_t s = strip_at(&strips, max2(range.low - graph->band, strips.bottom)); s <= last; s++)
            sweep_span(finder, i, swept, &starts[s]);
    }
    free(starts);
    free(swept);
}

static void join_leaves(Finder *finder, const BvhNode *a, const BvhNode *b) {
    SweptEdge of_b[BVH_LEAF_SIZE];
    for (uint32_t j = 0; j < b->count; j++)
        of_b[j] = swept_edge(finder, finder->order[b->first + j]);
    for (uint32_t i = 0; i < a->count; i++) {
        SweptEdge own = swept_edge(finder, finder->order[a->first + i]);
        for (const SweptEdge *other = a == b ? of_b + i + 1 : of_b; other < of_b + b->count; other++) {
            const SweptEdge *first = own.edge < other->edge ? &own : other,
                            *second = first == other ? &own : other;
            if (aabb_near(own.box, other->box, finder->graph->band) &&
                may_meet(first, second, finder->graph->band))
                visit(finder, first->edge, second->edge);
        }
    }
}

static void join_nodes(Finder *finder, uint32_t first, uint32_t second) {
    const BvhNode *a = &finder->nodes[first], *b = &finder->nodes[second];
    if ((finder->teams[first] && finder->teams[first] == finder->teams[second]) ||
        !budget_spend(finder->graph->budget, 1) ||
        (a != b && obb_gap(&a->obb, &b->obb, vec(0, 0)) > WIDE_BANDS * finder->graph->band))
        return;
    if (a->count > 0 && b->count > 0) {
        join_leaves(finder, a, b);
    } else if (a == b) {
        join_nodes(finder, a->first, a->first);
        join_nodes(finder, a->first + 1, a->first + 1);
        join_nodes(finder, a->first, a->first + 1);
    } else {
        bool opens_a = bvh_opens_first(a, b);
        for (uint32_t child = 0; child < 2; child++)
            join_nodes(finder, opens_a ? a->first + child : first, opens_a ? second : b->first + child);
    }
}

static uint32_t team_of_node(const Finder *finder, const BvhNode *node) {
    if (node->count == 0)
        return finder->teams[node->first] == finder->teams[node->first + 1] ? finder->teams[node->first] : 0;
    uint32_t team = team_of(finder, finder->order[node->first]);
    for (uint32_t i = 1; i < node->count; i++)
        team = team == team_of(finder, finder->order[node->first + i]) ? team : 0;
    return team;
}

static void join_tree(Finder *finder) {
    const Graph *graph = finder->graph;
    const GraphEdge *edges = graph->edges.items;
    size_t count = graph->edges.count, node_count = bvh_size(count);
    BvhItem *items = graph_allocate(graph, count, sizeof *items);
    finder->order = graph_allocate(graph, count, sizeof *finder->order);
    finder->nodes = graph_allocate(graph, node_count, sizeof *finder->nodes);
    finder->teams = graph_allocate(graph, node_count, sizeof *finder->teams);
    bool has_room = items && finder->order && finder->nodes && finder->teams;
    for (uint32_t i = 0; has_room && i < count; i++)
        items[i] = bvh_item(graph_end(graph, &edges[i], 0), graph_end(graph, &edges[i], 1), edges[i].arc, i);
    if (has_room && bvh_arrange_scattered(items, count, finder->nodes, finder->order)) {
        for (size_t i = node_count; i-- > 0;)
            finder->teams[i] = team_of_node(finder, &finder->nodes[i]);
        join_nodes(finder, 0, 0);
    } else {
        budget_fail(graph->budget, COLLIDE_NO_MEMORY);
    }
    free(items);
    free(finder->order);
    free(finder->nodes);
    free(finder->teams);
}

void visit_near_edges(Graph *graph, const NearEdges *search) {
    if (graph->edges.count < 2 || !budget_spend(graph->budget, (int64_t)graph->edges.count))
        return;
    Finder finder = {
        .graph = graph, .search = search, .tests_left = TESTS_PER_EDGE * (int64_t)graph->edges.count};
    (search->choice == EDGES_AT_VERTICES ? sweep_vertices : sweep_and_prune)(&finder);
    if (finder.tests_left <= 0)
        join_tree(&finder);
}
