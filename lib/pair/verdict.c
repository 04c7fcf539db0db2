/* collide_hits. Telling a touch from an overlap means looking at every contact, as along a shared border, but
 * either one is a hit: the first edges that meet settle it. */
#include "contact/classify.h"
#include "pair/dispatch.h"
#include "pair/thresholds.h"
#include "pair/tile_pair.h"
#include "query/pair_storage.h"
#include "spec/reserved.h"

static bool pair_meets(const PosedPair *pair) {
    EdgeIntersections intersections;
    LIST_INIT(&intersections);
    EdgeWalk walk;
    edge_walk_still(&walk, pair);
    for (EdgePair edges; intersections.count == 0 && edge_walk_next(&walk, &edges);)
        edge_intersections_add(&intersections, pair, edges);
    bool meets = intersections.count > 0 || classify_intersections(pair, &intersections) != COLLIDE_APART;
    LIST_FREE(&intersections);
    return meets;
}

static collide_status shapes_meet(const Shape *a, const Shape *b, bool *meet) {
    collide_result result;
    if (pair_closed_form(a, b, 0, &result)) {
        *meet = result.relation != COLLIDE_APART;
        return COLLIDE_OK;
    }
    if (!aabb_near(a->bounds, b->bounds, CLEAR_BANDS * pair_band(a, b)))
        return COLLIDE_OK;
    Budget budget = budget_start();
    PairStorage storage;
    pair_storage_set(&storage, a, b, 0, &budget);
    *meet = pair_meets(&storage.pair) && budget_ok(&budget);
    pair_storage_free(&storage);
    return budget.status;
}

static bool any_contact_hits(const Shape *a, const Shape *b, const collide_query *query) {
    return !query->strict && query_goes_by_relation(query) && !a->moves && !b->moves &&
           !(shape_is_endless(a) && shape_is_endless(b)) && !shape_is_empty(a) && !shape_is_empty(b) &&
           !pair_has_tiles(a, b);
}

collide_status collide_hits(const collide_shape *a, const collide_shape *b, const collide_query *query,
                            bool *hit) {
    static const collide_query plain = {0};
    if (!hit)
        return COLLIDE_INVALID;
    *hit = false;
    query = query ? query : &plain;
    if (!a || !b || !query_is_known(query))
        return COLLIDE_INVALID;
    if (any_contact_hits(a, b, query))
        return shapes_meet(a, b, hit);
    collide_query bare = *query;
    bare.fields = 0;
    collide_result result;
    collide_status status = collide_test(a, b, &bare, &result);
    *hit = result.hit;
    return status;
}
