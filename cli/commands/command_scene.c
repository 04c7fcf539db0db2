/* `collide scene`. The index finds the hits in no useful order, so they are gathered and sorted first, and
 * only then answered in full. */
#include <stdlib.h>

#include "commands/commands.h"
#include "scene/scene_allow.h"
#include "scene/scene_set.h"

enum {
    SHAPES_PER_SHARE = 256,
    MAX_SHARES = 256,
    ANSWERS_PER_PIECE = 256,
};

typedef struct pair_indexes {
    uint32_t a, b;
} pair_indexes;

typedef struct scene_run {
    const options *given;
    const scene_set *a, *b; /* the same set, unless two were given */
    allow_list allowed;
    svg_picture *picture;
    size_t shares;
    buffer *found; /* for each slot, the pair_indexes of its share */
    buffer pairs;  /* those of all shares */
} scene_run;

typedef struct share_search {
    const scene_run *run;
    piece *p;
    buffer scratch;
} share_search;

static bool is_wanted(void *context, size_t a, size_t b) {
    const scene_run *run = ((const share_search *)context)->run;
    if (run->a == run->b && run->a->has_parts && run->a->members[a].object == run->a->members[b].object)
        return false;
    size_t keys = run->given->different.count;
    for (size_t i = 0; i < keys; i++)
        if (run->a->differences[a * keys + i] == run->b->differences[b * keys + i])
            return false;
    return true;
}

static bool is_allowed(share_search *share, const collide_hit *hit) {
    const scene_run *run = share->run;
    position_text rooms[2];
    return run->allowed.pairs.count > 0 &&
           allow_list_has(&run->allowed, scene_set_name(run->a, hit->a, &rooms[0]),
                          scene_set_name(run->b, hit->b, &rooms[1]), &share->scratch);
}

/* A hit that is only counted need not be kept. */
static bool note_hit(void *context, const collide_hit *hit) {
    share_search *share = context;
    const scene_run *run = share->run;
    if (is_allowed(share, hit))
        return true;
    pair_indexes pair = {(uint32_t)hit->a, (uint32_t)hit->b};
    if (hit->status == COLLIDE_OK && !options_print_answers(run->given) && !run->picture)
        share->p->hits++;
    else
        buffer_add(&run->found[share->p->slot], (const char *)&pair, sizeof pair);
    return true;
}

static void search_share(void *context, piece *p) {
    const scene_run *run = context;
    share_search share = {run, p, {0}};
    collide_search search = {.query = run->given->query,
                             .visit = note_hit,
                             .accept = is_wanted,
                             .context = &share,
                             .share = p->begin,
                             .shares = run->shares};
    search.query.fields = 0;
    /* Each pair without an answer is noted too, and reported in its place. */
    if (run->a == run->b)
        collide_scene_pairs(run->a->index, &search);
    else
        collide_scene_between(run->a->index, run->b->index, &search);
    buffer_free(&share.scratch);
}

static void gather_share(void *context, piece *p) {
    scene_run *run = context;
    buffer *found = &run->found[p->slot];
    if (found->length > 0)
        buffer_add(&run->pairs, found->bytes, found->length);
    buffer_clear(found);
}

static int compare_pairs(const void *left, const void *right) {
    const pair_indexes *p = left, *q = right;
    return p->a != q->a ? (p->a > q->a) - (p->a < q->a) : (p->b > q->b) - (p->b < q->b);
}

static void refuse_pair(const options *given, const answer_id *names, collide_status status, piece *p) {
    problem why;
    problem_set(&why, "%s", collide_status_text(status));
    report_error(&p->log, NOWHERE, "shapes %s and %s: %s", excerpt_of(slice_of(names[0].id.text)).text,
                 excerpt_of(slice_of(names[1].id.text)).text, why.cause);
    if (options_print_answers(given))
        answer_write_error(&p->out, &given->style, names, 2, &why);
}

static void answer_pairs(void *context, piece *p) {
    const scene_run *run = context;
    const options *given = run->given;
    for (size_t i = p->begin; i < p->end; i++) {
        pair_indexes pair;
        memcpy(&pair, run->pairs.bytes + i * sizeof pair, sizeof pair);
        position_text rooms[2];
        const answer_id names[] = {{"a", scene_set_name(run->a, pair.a, &rooms[0])},
                                   {"b", scene_set_name(run->b, pair.b, &rooms[1])}};
        collide_result result;
        collide_status status =
            collide_test(run->a->shapes[pair.a], run->b->shapes[pair.b], &given->query, &result);
        if (status != COLLIDE_OK) {
            refuse_pair(given, names, status, p);
            continue;
        }
        p->hits++;
        if (options_print_answers(given))
            answer_write(&p->out, &given->style, names, COUNT_OF(names), &result);
        if (run->picture)
            svg_add_answer(run->picture, pair.a, pair.b + (run->a == run->b ? 0 : run->a->count), &result);
        collide_result_free(&result);
    }
}

static tally find_and_answer(scene_run *run) {
    unsigned threads = run->given->threads;
    size_t slots = runner_slots(threads), shares = (run->a->count + run->b->count) / SHAPES_PER_SHARE + 1;
    run->shares = shares < MAX_SHARES ? shares : MAX_SHARES;
    run->found = must_allocate(slots, sizeof *run->found);
    tally counted =
        run_range(&(job){run, NULL, search_share, gather_share}, threads, run->shares, 1, "regions searched");
    for (size_t i = 0; i < slots; i++)
        buffer_free(&run->found[i]);
    free(run->found);

    size_t count = run->pairs.length / sizeof(pair_indexes);
    if (count > 1)
        qsort(run->pairs.bytes, count, sizeof(pair_indexes), compare_pairs);
    tally answered = run_range(&(job){run, NULL, answer_pairs, NULL}, run->picture ? 1 : threads, count,
                               ANSWERS_PER_PIECE, "hits");
    buffer_free(&run->pairs);
    return tally_sum(counted, answered);
}

exit_status command_scene(const options *given) {
    require_one_standard_input(given);
    size_t set_count = given->operands.count;
    scene_keys keys = {.same = given->same, .different = given->different};
    svg_picture *picture = given->svg ? svg_new(given->y_up) : NULL;
    scene_set sets[2] = {{.keys = &keys, .picture = picture, .role = SVG_FIRST_SET},
                         {.keys = &keys, .picture = picture, .role = SVG_SECOND_SET}};
    scene_run run = {.given = given, .a = &sets[0], .b = &sets[set_count - 1], .picture = picture};
    run.allowed.any_order = set_count == 1;

    tally total = {0};
    for (size_t i = 0; i < set_count; i++)
        total.errors += scene_set_load(&sets[i], given->operands.items[i], given);
    bool can_answer = run.a->count > 0 && run.b->count > 0;
    report log = {0};
    if (can_answer)
        scene_keys_check(&keys, sets[0].has_key, sets[1].has_key, &log);
    can_answer = can_answer && log.errors == 0;
    for (size_t i = 0; i < given->allow.count; i++)
        allow_list_read(&run.allowed, given->allow.items[i], &log);
    total.errors += log.errors;
    report_close(&log);

    if (can_answer)
        total = tally_sum(total, find_and_answer(&run));
    for (size_t i = 0; i < set_count; i++)
        scene_set_free(&sets[i]);
    scene_keys_free(&keys);
    numbering_free(&run.allowed.pairs);
    return run_conclude(given, picture, can_answer, total);
}
