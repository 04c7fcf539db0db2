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
    task *in;
    size_t shares;
    LIST(found_pair) pairs; /* of one share, or of all */
} pair_search;

/* A hit that is only counted need not be kept. A pair without an answer is, to be reported in its place. */
static bool note_hit(void *context, const collide_hit *hit) {
    pair_search *share = context;
    const options *given = &share->asked->given;
    if (share->asked->has_filter && question_skips(share->asked, hit->a, hit->b))
        return true;
    unsigned verdict = hit->status != COLLIDE_OK ? UNANSWERED
                       : given->query.fields     ? 0
                                                 : (unsigned)hit->result.relation;
    if (hit->status == COLLIDE_OK && options_need_hits_only(given))
        share->in->hits++;
    else
        APPEND(share->in->memory, share->pairs, ((found_pair)hit->a << INDEX_BITS | hit->b) << 2 | verdict);
    return true;
}

static void search_share(void *context, piece *p) {
    const pair_search *run = context;
    const question *asked = run->asked;
    collide_search search = {.query = asked->given.query,
                             .visit = note_hit,
                             .context = p->state = NEW(&p->memory, pair_search, asked, .in = &p->in),
                             .share = p->begin,
                             .shares = run->shares,
                             .hits_only = asked->given.query.fields || options_need_hits_only(&asked->given)};
    search.query.fields = search.query.optional = 0;
    /* Under --inside, either shape of a pair may be the one that contains the other. */
    if (asked->a == asked->b && !search.query.inside)
        collide_scene_pairs(asked->a->index, &search);
    else
        collide_scene_between(asked->a->index, asked->b->index, &search);
}

static void gather_share(void *context, piece *p) {
    pair_search *run = context, *share = p->state;
    for (size_t i = 0; i < share->pairs.count; i++)
        APPEND(run->in->memory, run->pairs, share->pairs.items[i]);
}

static int compare_pairs(const void *left, const void *right) {
    const found_pair *p = left, *q = right;
    return (*p > *q) - (*p < *q);
}

static size_t b_of(found_pair pair) {
    return (size_t)(pair >> 2) & INDEX_MASK;
}

static void answer_pairs(void *context, piece *p) {
    const pair_search *run = context;
    const question *asked = run->asked;
    for (const found_pair *pair = run->pairs.items + p->begin, *end = run->pairs.items + p->end; pair < end;
         pair++) {
        /* Each b is far from the last, and a shape is fetched in two steps. */
        if (end - pair > 2 * (ptrdiff_t)LOOK_AHEAD) {
            __builtin_prefetch(&asked->b->shapes[b_of(pair[2 * (size_t)LOOK_AHEAD])]);
            __builtin_prefetch(&asked->b->members[b_of(pair[2 * (size_t)LOOK_AHEAD])]);
            __builtin_prefetch(asked->b->shapes[b_of(pair[LOOK_AHEAD])]);
        }
        size_t a = (size_t)(*pair >> (INDEX_BITS + 2)), b = b_of(*pair);
        bool is_known = *pair % 4 != UNANSWERED;
        collide_result result = {.hit = true, .relation = (collide_relation)(*pair % 4)};
        collide_status status =
            is_known ? COLLIDE_OK
                     : collide_test(asked->a->shapes[a], asked->b->shapes[b], &asked->given.query, &result);
        if (status != COLLIDE_OK)
            question_refuse(asked, &p->in, a, b, status);
        else if (result.hit)
            question_show(asked, &p->in, a, b, &result, is_known && asked->given.query.fields);
        else
            collide_result_free(&result);
    }
}

void answer_all_pairs(question *asked) {
    size_t shares = (asked->a->count + asked->b->count) / SHAPES_PER_SHARE + 1;
    pair_search run = {asked, asked->in, .shares = shares < MAX_SHARES ? shares : MAX_SHARES};
    run_range(run.in, (job){&run, search_share, gather_share, false}, run.shares, 1, "regions searched");
    if (run.pairs.count > 1)
        qsort(run.pairs.items, run.pairs.count, sizeof(found_pair), compare_pairs);
    run_range(run.in, (job){&run, answer_pairs, NULL, true}, run.pairs.count, ANSWERS_PER_PIECE, "hits");
}
