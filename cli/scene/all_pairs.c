/* The index finds the hits in no useful order, so they are gathered and sorted first. That search asks only
 * for the verdict, or for the relation if that is all there is to print; fields are computed afterwards, and
 * so for hits alone. */
#include <stdlib.h>

#include "scene/question.h"

enum {
    SHAPES_PER_SHARE = 256,
    MAX_SHARES = 256,
    ANSWERS_PER_PIECE = 256,
    LOOK_AHEAD = 2,
    INDEX_BITS = 30,
    INDEX_MASK = (1 << INDEX_BITS) - 1,
    UNANSWERED = COLLIDE_OVERLAP + 1,
};

_Static_assert(COLLIDE_MAX_SHAPES <= INDEX_MASK, "an index leaves two bits of its word free");

/* a, b and two bits for UNANSWERED, or for the relation if no fields follow; in the order of the output. */
typedef uint64_t found_pair;

typedef struct pair_search {
    const question *asked;
    size_t shares;
    buffer *found; /* for each slot, the found_pairs of its share */
    buffer pairs;  /* those of all shares */
} pair_search;

typedef struct share_search {
    const pair_search *run;
    piece *p;
    buffer scratch;
} share_search;

/* A hit that is only counted need not be kept. A pair without an answer is, to be reported in its place. */
static bool note_hit(void *context, const collide_hit *hit) {
    share_search *share = context;
    const options *given = &share->run->asked->given;
    if (share->run->asked->has_filter && question_skips(share->run->asked, hit->a, hit->b, &share->scratch))
        return true;
    if (hit->status == COLLIDE_OK && options_need_hits_only(given)) {
        share->p->hits++;
        return true;
    }
    found_pair pair = ((found_pair)hit->a << INDEX_BITS | hit->b) << 2;
    pair |= hit->status != COLLIDE_OK ? UNANSWERED : given->query.fields ? 0 : (unsigned)hit->result.relation;
    buffer_add(&share->run->found[share->p->slot], (const char *)&pair, sizeof pair);
    return true;
}

static void search_share(void *context, piece *p) {
    const pair_search *run = context;
    const question *asked = run->asked;
    share_search share = {run, p, {0}};
    collide_search search = {.query = asked->given.query,
                             .visit = note_hit,
                             .context = &share,
                             .share = p->begin,
                             .shares = run->shares,
                             .hits_only = asked->given.query.fields || options_need_hits_only(&asked->given)};
    search.query.fields = search.query.optional = 0;
    /* Either shape may be the one that contains the other. */
    if (asked->a == asked->b && !search.query.inside)
        collide_scene_pairs(asked->a->index, &search);
    else
        collide_scene_between(asked->a->index, asked->b->index, &search);
    buffer_free(&share.scratch);
}

static void gather_share(void *context, piece *p) {
    pair_search *run = context;
    buffer *found = &run->found[p->slot];
    if (found->length > 0)
        buffer_add(&run->pairs, found->bytes, found->length);
    buffer_clear(found);
}

static int compare_pairs(const void *left, const void *right) {
    const found_pair *p = left, *q = right;
    return (*p > *q) - (*p < *q);
}

static found_pair pair_at(const pair_search *run, size_t i) {
    found_pair pair = 0;
    memcpy(&pair, run->pairs.bytes + i * sizeof pair, sizeof pair);
    return pair;
}

static size_t b_of(found_pair pair) {
    return (size_t)(pair >> 2) & INDEX_MASK;
}

/* The pairs are in the order of a, so each b is far from the last. A shape is fetched in two steps. Out of
 * line, gcc would drop this as having no effect. */
__attribute__((always_inline)) static inline void prefetch_ahead(const pair_search *run, size_t i,
                                                                 size_t end) {
    if (i + 2 * (size_t)LOOK_AHEAD >= end)
        return;
    const shape_set *set = run->asked->b;
    size_t later = b_of(pair_at(run, i + 2 * (size_t)LOOK_AHEAD));
    __builtin_prefetch(&set->shapes[later]);
    __builtin_prefetch(&set->members[later]);
    __builtin_prefetch(set->shapes[b_of(pair_at(run, i + LOOK_AHEAD))]);
}

static void answer_pairs(void *context, piece *p) {
    const pair_search *run = context;
    const question *asked = run->asked;
    for (size_t i = p->begin; i < p->end; i++) {
        prefetch_ahead(run, i, p->end);
        found_pair pair = pair_at(run, i);
        size_t a = (size_t)(pair >> (INDEX_BITS + 2)), b = b_of(pair);
        collide_result result = {.hit = true, .relation = (collide_relation)(pair % 4)};
        collide_status status =
            pair % 4 == UNANSWERED
                ? collide_test(asked->a->shapes[a], asked->b->shapes[b], &asked->given.query, &result)
                : COLLIDE_OK;
        if (status != COLLIDE_OK)
            question_refuse(asked, a, b, status, p);
        else if (result.hit)
            p->hits +=
                question_show(asked, a, b, &result, pair % 4 != UNANSWERED && asked->given.query.fields, p);
        else
            collide_result_free(&result);
    }
}

tally answer_all_pairs(const question *asked) {
    crew workers = asked->given.workers;
    size_t slots = runner_slots(workers), shares = (asked->a->count + asked->b->count) / SHAPES_PER_SHARE + 1;
    pair_search run = {
        asked, shares < MAX_SHARES ? shares : MAX_SHARES, must_allocate(slots, sizeof(buffer)), {0}};
    tally counted =
        run_range(&(job){&run, NULL, search_share, gather_share}, workers, run.shares, 1, "regions searched");
    for (size_t i = 0; i < slots; i++)
        buffer_free(&run.found[i]);
    free(run.found);

    size_t count = run.pairs.length / sizeof(found_pair);
    if (count > 1)
        qsort(run.pairs.bytes, count, sizeof(found_pair), compare_pairs);
    tally answered = run_range(&(job){&run, NULL, answer_pairs, NULL}, options_drawing_crew(&asked->given),
                               count, ANSWERS_PER_PIECE, "hits");
    buffer_free(&run.pairs);
    return tally_sum(counted, answered);
}
