/* The searches for every hit: a join proposes pairs, and collide_test decides. */
#include "scene/join.h"
#include "scene/reach.h"
#include "scene/scene.h"

typedef struct Searcher {
    const collide_search *search;
    bool one_scene;
    collide_status status;
    collide_hit hit;
    Join join;
} Searcher;

static bool test_candidate(void *context, const Candidate *pair) {
    Searcher *searcher = context;
    const collide_search *search = searcher->search;
    collide_hit *hit = &searcher->hit;
    bool swap = searcher->one_scene && pair->a_position > pair->b_position;
    hit->a = swap ? pair->b_position : pair->a_position;
    hit->b = swap ? pair->a_position : pair->b_position;
    if (search->accept && !search->accept(search->context, hit->a, hit->b))
        return true;
    hit->status =
        collide_test(swap ? pair->b : pair->a, swap ? pair->a : pair->b, &search->query, &hit->result);
    if (searcher->status == COLLIDE_OK)
        searcher->status = hit->status;
    bool go_on = (hit->status == COLLIDE_OK && !hit->result.hit) || search->visit(search->context, hit);
    if (hit->result.fields & (COLLIDE_FIELD_CONTACTS | COLLIDE_FIELD_CROSSINGS))
        collide_result_free(&hit->result);
    return go_on;
}

static bool start(Searcher *searcher, const collide_search *search, bool one_scene) {
    if (!search || !search->visit || (search->share > 0 && search->share >= search->shares))
        return false;
    double margin = search->query.has_within ? search->query.within : 0;
    *searcher = (Searcher){.search = search, .one_scene = one_scene};
    searcher->join = (Join){.take = test_candidate,
                            .context = searcher,
                            .margin = margin * (1 + COLLIDE_BAND),
                            .share = search->share,
                            .shares = search->shares};
    return margin >= 0;
}

collide_status collide_scene_pairs(const collide_scene *scene, const collide_search *search) {
    Searcher searcher;
    if (!scene || !start(&searcher, search, true))
        return COLLIDE_INVALID;
    for (TreeKind kind = 0; kind < TREE_COUNT; kind++) {
        join_within(&searcher.join, &scene->trees[kind]);
        for (TreeKind later = kind + 1; later < TREE_COUNT; later++)
            join_between(&searcher.join, &scene->trees[kind], &scene->trees[later]);
    }
    return searcher.status;
}

collide_status collide_scene_between(const collide_scene *a, const collide_scene *b,
                                     const collide_search *search) {
    Searcher searcher;
    if (!a || !b || !start(&searcher, search, false))
        return COLLIDE_INVALID;
    for (TreeKind kind = 0; kind < TREE_COUNT; kind++)
        join_scene(&searcher.join, a, &b->trees[kind]);
    return searcher.status;
}

collide_status collide_scene_find(const collide_scene *scene, const collide_shape *shape,
                                  const collide_search *search) {
    Searcher searcher;
    if (!scene || !shape || !start(&searcher, search, false))
        return COLLIDE_INVALID;
    LoneTree lone;
    join_scene(&searcher.join, scene,
               lone_tree(&lone, shape, search->group, reach_box(shape), reach_strip(shape)));
    return searcher.status;
}
