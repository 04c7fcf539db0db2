/* The searches for every hit: a join proposes pairs, and collide_test decides. */
#include "globe/bound.h"
#include "math/memory.h"
#include "pair/thresholds.h"
#include "scene/envelope.h"
#include "scene/join.h"
#include "scene/packing.h"
#include "spec/reserved.h"

typedef struct Searcher {
    const collide_search *search;
    bool one_scene;
    bool wants_verdict_only;
    collide_status status;
    collide_hit hit;
    Join join;
} Searcher;

/* Sets the hit's positions. False if the search skips the pair. */
static inline bool name_pair(Searcher *searcher, size_t a, size_t b) {
    const collide_search *search = searcher->search;
    size_t low = a < b ? a : b, high = a + b - low;
    searcher->hit.a = searcher->one_scene ? low : a;
    searcher->hit.b = searcher->one_scene ? high : b;
    return !search->accept || search->accept(search->context, searcher->hit.a, searcher->hit.b);
}

/* Two shapes that fill their boxes overlap if the boxes do so by well over their margins. That spares loading
 * the shapes, which lie far apart in memory. */
static inline bool boxes_prove_overlap(TreeEntry a, TreeEntry b, collide_hit *hit) {
    if (!entry_fills_aabb(a) || !entry_fills_aabb(b))
        return false;
    Aabb first = entry_aabb(a), second = entry_aabb(b);
    Vec gaps = aabb_gaps(first, second);
    double scale = scale_of_envelope(aabb_union(first, second));
    hit->status = COLLIDE_OK;
    hit->result.hit = true;
    hit->result.relation = COLLIDE_OVERLAP;
    hit->result.fields = 0;
    hit->result.scale = scale;
    return -max2(gaps.x, gaps.y) > 4 * ENVELOPE_MARGIN * scale;
}

/* False if the visitor ends the search. */
static bool test_pair(Searcher *searcher, const Batch *batch, LeafPair pair) {
    const collide_search *search = searcher->search;
    collide_hit *hit = &searcher->hit;
    if (!name_pair(searcher, entry_position(tree_leaf(batch->a, pair.a)),
                   entry_position(tree_leaf(batch->b, pair.b))))
        return true;
    const Shape *a = batch->a->roster->shapes[hit->a], *b = batch->b->roster->shapes[hit->b];
    hit->status = search->hits_only ? collide_hits(a, b, &search->query, &hit->result.hit)
                                    : collide_test(a, b, &search->query, &hit->result);
    if (searcher->status == COLLIDE_OK)
        searcher->status = hit->status;
    bool go_on = (hit->status == COLLIDE_OK && !hit->result.hit) || search->visit(search->context, hit);
    if (hit->result.fields & ~(collide_fields)COLLIDE_FIELDS_DEFAULT)
        collide_result_free(&hit->result);
    return go_on;
}

static bool test_batch(void *context, const Batch *batch) {
    enum {
        LEAD = 8 /* pairs between fetching two shapes and testing them */
    };
    Searcher *searcher = context;
    const collide_search *search = searcher->search;
    LeafPair open[JOIN_BATCH];
    size_t count = 0;
    for (size_t i = 0; i < batch->count; i++) {
        TreeEntry a = tree_leaf(batch->a, batch->items[i].a), b = tree_leaf(batch->b, batch->items[i].b);
        if (!searcher->wants_verdict_only || !boxes_prove_overlap(a, b, &searcher->hit)) {
            PREFETCH(&batch->a->roster->shapes[entry_position(a)]);
            PREFETCH(&batch->b->roster->shapes[entry_position(b)]);
            open[count++] = batch->items[i];
        } else if (name_pair(searcher, entry_position(a), entry_position(b)) &&
                   !search->visit(search->context, &searcher->hit)) {
            return false;
        }
    }
    for (size_t i = 0; i < count + LEAD; i++) {
        if (i < count) {
            PREFETCH_HEAD(entry_shape(tree_leaf(batch->a, open[i].a)));
            PREFETCH_HEAD(entry_shape(tree_leaf(batch->b, open[i].b)));
        }
        if (i >= LEAD && !test_pair(searcher, batch, open[i - LEAD]))
            return false;
    }
    return true;
}

static bool start(Searcher *searcher, const collide_search *search, bool one_scene) {
    if (!search || !search->visit || !search_is_known(search) ||
        (search->share > 0 && search->share >= search->shares))
        return false;
    const collide_query *query = &search->query;
    double margin = query->has_within ? query->within * (1 + COLLIDE_BAND) : 0;
    bool on_globe = query->lonlat && query->has_within;
    *searcher = (Searcher){
        .search = search,
        .one_scene = one_scene,
        .wants_verdict_only =
            (!query->fields || search->hits_only) && !query_has_minimum(query) && !query->character,
        .join = {test_batch, searcher, on_globe ? globe_bound_of(margin) : margin, on_globe, search->share,
                 search->shares},
    };
    return margin >= 0;
}

collide_status collide_scene_pairs(const collide_scene *scene, const collide_search *search) {
    Searcher searcher;
    if (!scene || !start(&searcher, search, true))
        return COLLIDE_INVALID;
    bool go_on = true;
    for (TreeKind kind = 0; kind < TREE_COUNT; kind++) {
        go_on = go_on && join_within(&searcher.join, &scene->trees[kind]);
        for (TreeKind later = kind + 1; later < TREE_COUNT; later++)
            go_on = go_on && join_between(&searcher.join, &scene->trees[kind], &scene->trees[later]);
    }
    return searcher.status;
}

collide_status collide_scene_between(const collide_scene *a, const collide_scene *b,
                                     const collide_search *search) {
    Searcher searcher;
    if (!a || !b || !start(&searcher, search, false))
        return COLLIDE_INVALID;
    for (TreeKind kind = 0; kind < TREE_COUNT; kind++)
        if (!join_scene(&searcher.join, a, &b->trees[kind]))
            break;
    return searcher.status;
}

collide_status collide_scene_find(const collide_scene *scene, const collide_shape *shape,
                                  const collide_search *search) {
    Searcher searcher;
    if (!scene || !shape || !start(&searcher, search, false))
        return COLLIDE_INVALID;
    if (shape_is_empty(shape))
        return COLLIDE_OK;
    Slabs slabs;
    Aabb box = envelope_aabb(shape);
    bool is_slender = box_is_long(box, 0) && shape_is_slender(shape, &slabs);
    join_lone(&searcher.join, scene, search, shape, box, is_slender ? &slabs : NULL);
    return searcher.status;
}
