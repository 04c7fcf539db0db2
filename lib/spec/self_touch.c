/* A chain touches itself where a vertex lies on an edge that it does not end. So the vertices are sifted down
 * the BVH, and no two edges are ever compared: a scribble may cross itself millions of times. */
#include "spec/self_touch.h"

#include "math/memory.h"
#include "shape/bvh.h"

#include <stdlib.h>

/* Edges that run within this angle of one heading advance by over a quarter of their length. */
#define ONWARD_SPREAD 1.3

typedef struct Sieve {
    const Outline *outline;
    double reach;
    bool trusts_cones; /* nodes hold edges in a row, and each edge is clearly longer than the reach */
    uint32_t *vertices;
    Budget *budget;
} Sieve;

static bool leaf_is_touched(const Sieve *sieve, const BvhNode *leaf, uint32_t count) {
    const Outline *outline = sieve->outline;
    for (const uint32_t *edge = outline->order + leaf->first;
         edge < outline->order + leaf->first + leaf->count; edge++) {
        Vec from = outline->points[*edge], direction = outline->directions[*edge];
        uint32_t end = outline->chains[0].closed && *edge == outline->chains[0].last ? 0 : *edge + 1;
        for (const uint32_t *vertex = sieve->vertices; vertex < sieve->vertices + count; vertex++) {
            Vec point = outline->points[*vertex];
            bool is_in_line = fabs(vec_cross(direction, vec_sub(point, from))) <= sieve->reach;
            if ((is_in_line & (*vertex != *edge) & (*vertex != end)) &&
                aabb_near(aabb_of(from, outline->points[end]), (Aabb){point, point}, 2 * sieve->reach))
                return true;
        }
    }
    return false;
}

/* Moves the vertices that lie in the box to the front, but for `skipped` of them from `first` on. Returns how
 * many. */
static uint32_t sift(const Sieve *sieve, const Obb *obb, uint32_t count, uint32_t first, uint32_t skipped) {
    Lanes centre = lanes_load(&obb->centre), axis = lanes_load(&obb->axis),
          half = lanes_load(&obb->half) + 2 * sieve->reach;
    uint32_t *vertices = sieve->vertices, kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t vertex = vertices[i];
        Lanes offset = lanes_abs(lanes_unturn(lanes_load(&sieve->outline->points[vertex]) - centre, axis));
        vertices[i] = vertices[kept];
        vertices[kept] = vertex;
        kept += (lanes_at_least(half, offset) == 3) & (vertex - first >= skipped);
    }
    return kept;
}

/* By one of the first `count` vertices. The node holds `edges` edges, from `first` on in the BVH's order. */
static bool node_is_touched(const Sieve *sieve, const BvhNode *node, uint32_t count, uint32_t first,
                            uint32_t edges) {
    bool runs_onward = sieve->trusts_cones && node->spread < ONWARD_SPREAD;
    if (!budget_spend(sieve->budget, 1 + count / 4))
        return false;
    count = sift(sieve, &node->obb, count, first, runs_onward ? edges + 1 : 0);
    if (count == 0 || node->count > 0)
        return leaf_is_touched(sieve, node, count);
    const BvhNode *children = &sieve->outline->nodes[node->first];
    uint32_t half = (uint32_t)bvh_first_half(edges);
    return node_is_touched(sieve, &children[0], count, first, half) ||
           node_is_touched(sieve, &children[1], count, first + half, edges - half);
}

bool chain_touches_itself(const Outline *outline, double band, Budget *budget) {
    uint32_t edges = outline_edge_count(outline), count = edges + !outline->chains[0].closed;
    Aabb steps = aabb_empty();
    double shortest = INFINITY, reach = WIDE_BANDS * band;
    for (uint32_t i = 0; i < edges; i++) {
        Vec step = vec_sub(outline->points[i + 1], outline->points[i]);
        steps = aabb_with(steps, step);
        shortest = min2(shortest, vec_max_abs(step));
    }
    if (max2(steps.min.x, steps.min.y) > band ||
        min2(steps.max.x, steps.max.y) < -band) /* it never comes back */
        return false;
    Sieve sieve = {outline, reach, outline->is_in_ring_order && shortest > DISTINCT_BANDS * band,
                   allocate_array(count, sizeof(uint32_t)), budget};
    if (!sieve.vertices) {
        budget_fail(budget, COLLIDE_NO_MEMORY);
        return false;
    }
    for (uint32_t i = 0; i < count; i++)
        sieve.vertices[i] = i;
    bool touches = node_is_touched(&sieve, outline->nodes, count, 0, edges);
    free(sieve.vertices);
    return touches;
}
