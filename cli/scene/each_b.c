/* Each b searches the index of a by itself and keeps one candidate, so memory does not grow with the number
 * of hits. The searches run in nearby_order. The lines are then printed in input order, and only those that
 * are printed get their fields. */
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
    size_t a, failed; /* the candidate, and the earliest a without an answer; or COLLIDE_NO_SHAPE */
    double value;
    collide_relation closest;
    collide_status failure;
} b_search;

static bool is_tested(void *context, size_t a, size_t lone) {
    (void)lone;
    const b_search *one = context;
    return !question_skips(one->asked, a, one->b);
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

static void find(b_search *one, collide_search search, collide_fields fields, collide_visitor *visit) {
    search.query.fields = fields;
    search.visit = visit;
    search.hits_only = visit == keep_any;
    collide_scene_find(one->asked->a->index, one->asked->b->shapes[one->b], &search);
}

static bool shows_misses(const options *given) {
    return given->only == SHOW_MISSES || (given->fail_on_miss && given->only == SHOW_ALL);
}

static outcome choose(const question *asked, best_rule best, size_t b) {
    const options *given = &asked->given;
    uint32_t teams[COLLIDE_MAX_TEAM_COLUMNS];
    b_search one = {asked, best, b, COLLIDE_NO_SHAPE, .failed = COLLIDE_NO_SHAPE};
    collide_search search = question_search(asked, b, teams);
    search.accept = asked->has_filter ? is_tested : NULL;
    search.context = &one;
    outcome found = {0};
    if (best == BEST_DISTANCE) {
        collide_hit nearest;
        search.query.fields = COLLIDE_FIELD_DISTANCE;
        collide_scene_nearest(asked->a->index, asked->b->shapes[b], &search, &nearest);
        one.a = has_failed(&one, &nearest) ? COLLIDE_NO_SHAPE : nearest.a;
        one.closest = nearest.result.relation;
        bool has_distance = nearest.result.fields == COLLIDE_FIELD_DISTANCE;
        found = (outcome){has_distance ? nearest.result.distance : 0, nearest.result.scale,
                          .hit = nearest.result.hit, has_distance};
    } else {
        find(&one, search, best == BEST_NONE ? 0 : field_of(best) | COLLIDE_FIELD_START,
             best == BEST_NONE ? keep_any : keep_largest);
        found.hit = one.a != COLLIDE_NO_SHAPE;
    }
    search.query = (collide_query){0};
    if (one.a == COLLIDE_NO_SHAPE && one.failure == COLLIDE_OK && shows_misses(given) &&
        !options_need_hits_only(given) && query_is_narrowed(&given->query))
        find(&one, search, 0, keep_closest);
    size_t named = one.failure != COLLIDE_OK ? one.failed : best != BEST_NONE ? one.a : COLLIDE_NO_SHAPE;
    found.a = named == COLLIDE_NO_SHAPE ? NO_A : (uint32_t)named;
    found.status = (uint8_t)one.failure;
    found.relation = (uint8_t)one.closest;
    return found;
}

static void search_range(void *context, piece *p) {
    const each_run *run = context;
    const shape_set *set = run->asked->b;
    for (size_t i = p->begin; i < p->end; i++) {
        if (i + 2 * (size_t)LOOK_AHEAD < set->count) {
            __builtin_prefetch(&set->shapes[run->order[i + 2 * (size_t)LOOK_AHEAD]]);
            __builtin_prefetch(set->shapes[run->order[i + LOOK_AHEAD]]);
            __builtin_prefetch(&run->outcomes[run->order[i + LOOK_AHEAD]]);
        }
        run->outcomes[run->order[i]] = choose(run->asked, run->best, run->order[i]);
    }
}

/* Of the default fields, a still pair that is apart has only the distance. */
static void show_outcome(const each_run *run, task *in, size_t b) {
    const question *asked = run->asked;
    const outcome *found = &run->outcomes[b];
    size_t a = found->a == NO_A ? COLLIDE_NO_SHAPE : found->a;
    bool has_line = found->a != NO_A || (!found->hit && shows_misses(in->given)) ||
                    (run->best == BEST_DISTANCE && collide_shape_is_empty(asked->b->shapes[b]));
    bool lacks_fields = run->best != BEST_DISTANCE ||
                        in->given->query.fields & ~(found->has_distance ? COLLIDE_FIELDS_DEFAULT : 0U);
    collide_result result = {.hit = found->hit,
                             .relation = (collide_relation)found->relation,
                             .fields = found->has_distance ? COLLIDE_FIELD_DISTANCE : 0,
                             .scale = found->scale,
                             .distance = found->distance};
    if (found->status != COLLIDE_OK && options_reduce(in->given))
        question_refuse(asked, in, a, b, (collide_status)found->status);
    else if (found->status != COLLIDE_OK)
        in->misses++; /* it has no known hit, and the search for all pairs reports why */
    else if (!found->hit && asked->has_filter && question_skips(asked, COLLIDE_NO_SHAPE, b))
        return;
    else if (has_line)
        question_show(asked, in, a, b, &result, found->a != NO_A && lacks_fields);
    else
        ++*(found->hit ? &in->hits : &in->misses);
}

static void show_range(void *context, piece *p) {
    const each_run *run = context;
    for (size_t b = p->begin; b < p->end; b++) {
        if (b + LOOK_AHEAD < p->end && run->outcomes[b + LOOK_AHEAD].a != NO_A)
            __builtin_prefetch(&run->asked->a->members[run->outcomes[b + LOOK_AHEAD].a]);
        show_outcome(run, &p->in, b);
    }
}

static unsigned step_of(double offset, double length) {
    return (unsigned)(fmin(fmax(offset / length, 0), 1) * (CELLS_ACROSS - 1));
}

/* A counting sort by the cell of a grid that each shape's pivot lies in. Searches made in that order find
 * their part of an index still in the cache. A sample gives the grid; what lies outside goes to its edge. */
static uint32_t *nearby_order(arena *memory, collide_shape *const *shapes, size_t count) {
    extent box = EMPTY_EXTENT;
    for (size_t i = 0; i < count; i += count / SAMPLES + 1)
        extent_add(&box, collide_shape_pivot(shapes[i]));
    collide_rect grid = extent_rect(box);
    uint16_t *cells = ZEROS(memory, uint16_t, count);
    uint32_t *starts = ZEROS(memory, uint32_t, (size_t)CELLS_ACROSS * CELLS_ACROSS + 1),
             *order = ZEROS(memory, uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        collide_vec at = collide_shape_pivot(shapes[i]);
        cells[i] = (uint16_t)(step_of(at.y - grid.y, grid.h) * CELLS_ACROSS + step_of(at.x - grid.x, grid.w));
        starts[cells[i] + 1]++;
    }
    for (size_t cell = 1; cell < (size_t)CELLS_ACROSS * CELLS_ACROSS; cell++)
        starts[cell] += starts[cell - 1];
    for (size_t i = 0; i < count; i++)
        order[starts[cells[i]]++] = (uint32_t)i;
    return order;
}

/* Where lines are only counted, any hit does as well as the best. */
void answer_each_b(question *asked) {
    task *in = asked->in;
    size_t count = asked->b->count,
           grain = count / FEWEST_PIECES < MOST_PER_PIECE ? count / FEWEST_PIECES : MOST_PER_PIECE;
    each_run run = {asked, nearby_order(in->memory, asked->b->shapes, count),
                    arena_take(in->memory, count, sizeof(outcome)),
                    options_need_hits_only(in->given) ? BEST_NONE : in->given->best};
    run_range(in, (job){&run, search_range, NULL, false}, count, grain, "shapes searched");
    run_range(in, (job){&run, show_range, NULL, true}, count, grain, "answers");
}
