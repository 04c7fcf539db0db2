/* Each b searches the index of a by itself, and keeps one candidate. So the lines come in order with no
 * sorting, and memory does not grow with the number of hits. */
#include <math.h>
#include <stdlib.h>

#include "run/measure.h"
#include "scene/question.h"

enum {
    MOST_PER_PIECE = 512,
    FEWEST_PIECES = 256,
};

/* Ratios that are closer than this print alike, and count as a tie. */
static const double ratio_tolerance = 1e-12;

typedef struct each_run {
    const question *asked;
    const uint32_t *groups; /* of b; or NULL */
    best_rule best;
} each_run;

/* The search of one b. */
typedef struct b_search {
    const question *asked;
    best_rule best;
    size_t b;
    collide_search search;
    buffer scratch;

    size_t a; /* the candidate, or COLLIDE_NO_SHAPE */
    double value;
    collide_relation closest;
    size_t failed; /* the earliest a without an answer */
    collide_status failure;
} b_search;

static bool is_not_allowed(void *context, size_t a, size_t lone) {
    (void)lone;
    b_search *one = context;
    return !question_allows(one->asked, a, one->b, &one->scratch);
}

static bool has_failed(b_search *one, const collide_hit *hit) {
    if (hit->status != COLLIDE_OK && hit->a <= one->failed) {
        one->failed = hit->a;
        one->failure = hit->status;
    }
    return hit->status != COLLIDE_OK;
}

/* One hit settles it, whatever other pairs had no answer. */
static bool keep_any(void *context, const collide_hit *hit) {
    b_search *one = context;
    if (has_failed(one, hit))
        return true;
    one->a = hit->a;
    one->failure = COLLIDE_OK;
    return false;
}

static bool keep_closest(void *context, const collide_hit *hit) {
    b_search *one = context;
    if (!has_failed(one, hit) && hit->result.relation > one->closest)
        one->closest = hit->result.relation;
    return one->closest != COLLIDE_OVERLAP;
}

static collide_fields field_of(best_rule best) {
    return best == BEST_IOU    ? COLLIDE_FIELD_IOU
           : best == BEST_AREA ? COLLIDE_FIELD_AREA
                               : COLLIDE_FIELD_DEPTH;
}

/* A hit that lacks the field has none of it, but for an overlap with no way out. */
static double value_of(best_rule best, const collide_result *result) {
    if (result->fields & field_of(best))
        return best == BEST_IOU ? result->iou : best == BEST_AREA ? result->area : result->depth;
    collide_relation start = result->fields & COLLIDE_FIELD_START ? result->start : result->relation;
    return best == BEST_DEPTH && start == COLLIDE_OVERLAP ? (double)INFINITY : 0;
}

static bool keep_largest(void *context, const collide_hit *hit) {
    b_search *one = context;
    if (has_failed(one, hit))
        return true;
    double value = value_of(one->best, &hit->result);
    double tolerance = one->best == BEST_DEPTH ? COLLIDE_BAND * hit->result.scale : ratio_tolerance * value;
    bool is_tie = value == one->value || fabs(value - one->value) <= tolerance;
    if (one->a == COLLIDE_NO_SHAPE || (is_tie ? hit->a < one->a : value > one->value)) {
        one->a = hit->a;
        one->value = value;
    }
    return true;
}

static void find(b_search *one, collide_query query, collide_fields fields, collide_visitor *visit) {
    collide_search search = one->search;
    search.query = query;
    search.query.fields = fields;
    search.query.optional = 0;
    search.visit = visit;
    search.hits_only = visit == keep_any;
    collide_scene_find(one->asked->a->index, one->asked->b->shapes[one->b], &search);
}

/* Sets the candidate, and its result as far as it will be shown. */
static void choose(b_search *one, collide_result *result, report *log) {
    const question *asked = one->asked;
    const options *given = asked->given;
    const collide_shape *b = asked->b->shapes[one->b];
    if (one->best == BEST_DISTANCE) {
        collide_hit nearest;
        collide_scene_nearest(asked->a->index, b, &one->search, &nearest);
        one->a = nearest.a;
        *result = nearest.result;
        has_failed(one, &nearest);
    } else if (one->best == BEST_NONE) {
        find(one, given->query, 0, keep_any);
        result->hit = one->a != COLLIDE_NO_SHAPE;
    } else {
        find(one, given->query, field_of(one->best) | COLLIDE_FIELD_START, keep_largest);
        if (one->a != COLLIDE_NO_SHAPE && one->failure == COLLIDE_OK) {
            one->failed = one->a;
            one->failure = measure_pair(given, asked->a->shapes[one->a], b, result, log);
        }
    }
}

/* Only a query that is narrower than a plain one can miss a contact. */
static void find_closest_relation(b_search *one, collide_result *result) {
    const collide_query *query = &one->asked->given->query;
    if (query->strict || query->inside || query->has_min_depth || query->has_min_iou || query->has_min_area)
        find(one, (collide_query){0}, 0, keep_closest);
    result->relation = one->closest;
}

static void answer_b(b_search *one, piece *p) {
    const question *asked = one->asked;
    const options *given = asked->given;
    collide_result result = {0};
    choose(one, &result, &p->log);
    bool is_excused = !result.hit && question_allows(asked, COLLIDE_NO_SHAPE, one->b, &one->scratch);
    bool has_a = one->a != COLLIDE_NO_SHAPE && one->best != BEST_NONE;
    bool is_shown =
        !is_excused && !options_need_hits_only(given) &&
        (given->only == SHOW_MISSES ? !result.hit : has_a && (result.hit || given->only == SHOW_ALL));
    if (is_shown && !has_a && one->failure == COLLIDE_OK)
        find_closest_relation(one, &result);
    if (one->failure != COLLIDE_OK) {
        if (options_reduce(given)) /* else the search for all pairs reports it */
            question_refuse(asked, one->failed, one->b, one->failure, p);
    } else {
        p->hits += result.hit;
        p->misses += !result.hit && !is_excused;
        if (is_shown)
            question_show(asked, one->a, one->b, &result, p);
    }
    collide_result_free(&result);
}

static void answer_range(void *context, piece *p) {
    const each_run *run = context;
    const question *asked = run->asked;
    uint32_t teams[COLLIDE_MAX_TEAM_COLUMNS];
    b_search one = {.asked = asked, .best = run->best};
    one.search = (collide_search){.query = asked->given->query,
                                  .accept = asked->allowed.pairs.count > 0 ? is_not_allowed : NULL,
                                  .context = &one,
                                  .teams = teams};
    for (one.b = p->begin; one.b < p->end; one.b++) {
        scene_set_teams(asked->b, one.b, asked->teams, teams);
        one.search.group = run->groups ? run->groups[one.b] : 0;
        one.a = one.failed = COLLIDE_NO_SHAPE;
        one.closest = COLLIDE_APART;
        one.failure = COLLIDE_OK;
        answer_b(&one, p);
    }
    buffer_free(&one.scratch);
}

tally answer_each_b(const question *asked) {
    const options *given = asked->given;
    uint32_t *groups = scene_set_groups(asked->b);
    /* Where lines are only counted, any hit does as well as the best. */
    each_run run = {asked, groups, options_need_hits_only(given) ? BEST_NONE : given->best};
    size_t count = asked->b->count, grain = count / FEWEST_PIECES;
    tally total = run_range(&(job){&run, NULL, answer_range, NULL}, asked->picture ? 1 : given->threads,
                            count, grain < MOST_PER_PIECE ? grain : MOST_PER_PIECE, "shapes answered");
    free(groups);
    return total;
}
