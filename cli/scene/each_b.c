/* Each b searches the index of a by itself and keeps one candidate, so memory does not grow with the number
 * of hits. The searches run in nearby_order. The lines are then printed in input order, and only those that
 * are printed get their fields. */
#include <math.h>
#include <stdlib.h>

#include "base/extent.h"
#include "scene/question.h"

enum {
    MOST_PER_PIECE = 512,
    FEWEST_PIECES = 256,
    LOOK_AHEAD = 8, /* items between asking for memory and reading it */
    CELLS_ACROSS = 256,
    SAMPLES = 1024,
    NO_A = COLLIDE_MAX_SHAPES,
};

/* Ratios that are closer than this print alike, and count as a tie. */
static const double ratio_tolerance = 1e-12;

typedef struct outcome {
    double distance, scale; /* if has_distance */
    uint32_t a;             /* the one to name, or NO_A */
    uint8_t status, relation;
    bool hit;
    bool has_distance; /* the pair is still and apart */
} outcome;

typedef struct each_run {
    const question *asked;
    uint32_t *order;   /* of the searches */
    outcome *outcomes; /* by b */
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

static bool is_tested(void *context, size_t a, size_t lone) {
    (void)lone;
    b_search *one = context;
    return !question_skips(one->asked, a, one->b, &one->scratch);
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

/* A hit that lacks the field counts as 0, but an overlap with no way out is deeper than any. */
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

/* Only a query that is narrower than a plain one can miss a contact. */
static bool can_miss_a_contact(const collide_query *query) {
    return query->strict || query->inside || query->has_min_depth || query->has_min_iou ||
           query->has_min_area;
}

static bool shows_misses(const options *given) {
    return given->only == SHOW_MISSES || (given->fail_on_miss && given->only == SHOW_ALL);
}

static outcome choose(b_search *one) {
    const options *given = &one->asked->given;
    outcome found = {0};
    if (one->best == BEST_DISTANCE) {
        collide_hit nearest;
        one->search.query.fields = COLLIDE_FIELD_DISTANCE;
        collide_scene_nearest(one->asked->a->index, one->asked->b->shapes[one->b], &one->search, &nearest);
        const collide_result *result = &nearest.result;
        one->a = has_failed(one, &nearest) ? COLLIDE_NO_SHAPE : nearest.a;
        one->closest = result->relation;
        found.hit = result->hit;
        found.has_distance = result->fields == COLLIDE_FIELD_DISTANCE;
        found.distance = found.has_distance ? result->distance : 0;
        found.scale = result->scale;
    } else {
        bool is_any = one->best == BEST_NONE;
        find(one, given->query, is_any ? 0 : field_of(one->best) | COLLIDE_FIELD_START,
             is_any ? keep_any : keep_largest);
        found.hit = one->a != COLLIDE_NO_SHAPE;
    }
    if (one->a == COLLIDE_NO_SHAPE && one->failure == COLLIDE_OK && shows_misses(given) &&
        !options_need_hits_only(given) && can_miss_a_contact(&given->query))
        find(one, (collide_query){0}, 0, keep_closest);
    size_t named = one->failure != COLLIDE_OK ? one->failed
                   : one->best != BEST_NONE   ? one->a
                                              : COLLIDE_NO_SHAPE;
    found.a = named == COLLIDE_NO_SHAPE ? NO_A : (uint32_t)named;
    found.status = (uint8_t)one->failure;
    found.relation = (uint8_t)one->closest;
    return found;
}

static void search_range(void *context, piece *p) {
    const each_run *run = context;
    const question *asked = run->asked;
    uint32_t teams[COLLIDE_MAX_TEAM_COLUMNS];
    b_search one = {.asked = asked, .best = run->best};
    for (size_t i = p->begin; i < p->end; i++) {
        if (i + 2 * (size_t)LOOK_AHEAD < asked->b->count) {
            __builtin_prefetch(&asked->b->shapes[run->order[i + 2 * (size_t)LOOK_AHEAD]]);
            __builtin_prefetch(asked->b->shapes[run->order[i + LOOK_AHEAD]]);
            __builtin_prefetch(&run->outcomes[run->order[i + LOOK_AHEAD]]);
        }
        one.b = run->order[i];
        one.search = question_search(asked, one.b, teams);
        one.search.accept = asked->has_filter ? is_tested : NULL;
        one.search.context = &one;
        one.a = one.failed = COLLIDE_NO_SHAPE;
        one.closest = COLLIDE_APART;
        one.failure = COLLIDE_OK;
        run->outcomes[one.b] = choose(&one);
    }
    buffer_free(&one.scratch);
}

/* Of the default fields, a still pair that is apart has only the distance. */
static bool lacks_fields(const each_run *run, const outcome *found) {
    collide_fields known = found->has_distance ? COLLIDE_FIELDS_DEFAULT : 0;
    return found->a != NO_A && (run->best != BEST_DISTANCE || (run->asked->given.query.fields & ~known));
}

static void show_outcome(const each_run *run, size_t b, buffer *scratch, piece *p) {
    const question *asked = run->asked;
    const options *given = &asked->given;
    const outcome *found = &run->outcomes[b];
    size_t a = found->a == NO_A ? COLLIDE_NO_SHAPE : found->a;
    if (found->status != COLLIDE_OK) {
        if (options_reduce(given))
            question_refuse(asked, a, b, (collide_status)found->status, p);
        else
            p->misses++; /* it has no known hit, and the search for all pairs reports why */
        return;
    }
    bool is_excused = !found->hit && asked->has_filter && question_skips(asked, COLLIDE_NO_SHAPE, b, scratch);
    bool has_line = found->a != NO_A || (!found->hit && shows_misses(given)) ||
                    (run->best == BEST_DISTANCE && collide_shape_is_empty(asked->b->shapes[b]));
    collide_result result = {.hit = found->hit,
                             .relation = (collide_relation)found->relation,
                             .fields = found->has_distance ? COLLIDE_FIELD_DISTANCE : 0,
                             .scale = found->scale,
                             .distance = found->distance};
    if (has_line && options_show(given, found->hit) && !is_excused && !options_need_hits_only(given) &&
        !question_show(asked, a, b, &result, lacks_fields(run, found), p))
        return;
    p->hits += found->hit;
    p->misses += !found->hit && !is_excused;
}

static void show_range(void *context, piece *p) {
    const each_run *run = context;
    buffer scratch = {0};
    for (size_t b = p->begin; b < p->end; b++) {
        if (b + LOOK_AHEAD < p->end && run->outcomes[b + LOOK_AHEAD].a != NO_A)
            __builtin_prefetch(&run->asked->a->members[run->outcomes[b + LOOK_AHEAD].a]);
        show_outcome(run, b, &scratch, p);
    }
    buffer_free(&scratch);
}

static unsigned step_of(double offset, double length) {
    return offset <= 0        ? 0
           : offset >= length ? CELLS_ACROSS - 1
                              : (unsigned)(offset / length * (CELLS_ACROSS - 1));
}

/* A counting sort by the cell of a grid that each shape's pivot lies in. Searches made in that order find
 * their part of an index still in the cache. A sample gives the grid; what lies outside goes to its edge. */
static uint32_t *nearby_order(collide_shape *const *shapes, size_t count) {
    extent box = EMPTY_EXTENT;
    for (size_t i = 0; i < count; i += count / SAMPLES + 1)
        extent_add(&box, collide_shape_pivot(shapes[i]));
    collide_rect grid = extent_rect(box);
    uint16_t *cells = must_allocate(count, sizeof *cells);
    uint32_t *starts = must_allocate((size_t)CELLS_ACROSS * CELLS_ACROSS + 1, sizeof *starts);
    for (size_t i = 0; i < count; i++) {
        collide_vec at = collide_shape_pivot(shapes[i]);
        cells[i] = (uint16_t)(step_of(at.y - grid.y, grid.h) * CELLS_ACROSS + step_of(at.x - grid.x, grid.w));
        starts[cells[i] + 1]++;
    }
    for (size_t cell = 1; cell < (size_t)CELLS_ACROSS * CELLS_ACROSS; cell++)
        starts[cell] += starts[cell - 1];
    uint32_t *order = must_allocate(count, sizeof *order);
    for (size_t i = 0; i < count; i++)
        order[starts[cells[i]]++] = (uint32_t)i;
    free(cells);
    free(starts);
    return order;
}

tally answer_each_b(const question *asked) {
    const options *given = &asked->given;
    size_t count = asked->b->count, grain = count / FEWEST_PIECES;
    grain = grain < MOST_PER_PIECE ? grain : MOST_PER_PIECE;
    /* Where lines are only counted, any hit does as well as the best. */
    each_run run = {asked, nearby_order(asked->b->shapes, count), must_allocate(count, sizeof(outcome)),
                    options_need_hits_only(given) ? BEST_NONE : given->best};
    run_range(&(job){&run, NULL, search_range, NULL}, given->workers, count, grain, "shapes searched");
    tally total =
        run_range(&(job){&run, NULL, show_range, NULL}, options_drawing_crew(given), count, grain, "answers");
    free(run.order);
    free(run.outcomes);
    return total;
}
