/* The greedy matching of COCO's evaluation. The detections, which are b, choose in falling order of score. */
#include <math.h>
#include <stdlib.h>

#include "scene/question.h"

enum {
    LINES_PER_PIECE = 256,
};

/* A ratio that is exact in the typed decimals may round to either side. */
static const double ratio_tolerance = 1e-12;

/* What has become of a shape of either set. */
typedef struct fate {
    size_t partner; /* or COLLIDE_NO_SHAPE */
    collide_relation closest;
    collide_status status;
} fate;

typedef struct matching {
    const question *asked;
    fate *of_a, *of_b;
    buffer scratch;
    size_t b; /* that is choosing */
    double ratio;
} matching;

typedef struct turn {
    double score;
    size_t b;
} turn;

static int by_falling_score(const void *left, const void *right) {
    const turn *p = left, *q = right;
    return p->score != q->score ? (p->score < q->score) - (p->score > q->score)
                                : (p->b > q->b) - (p->b < q->b);
}

static bool is_crowd(const question *asked, size_t a) {
    ident value = question_own_value(asked, asked->a, a, COLUMN_CROWD);
    return value.text && value.text[0] && value_number(value) != 0 && !names_equal(value.text, "false");
}

static bool is_candidate(void *context, size_t a, size_t lone) {
    (void)lone;
    matching *run = context;
    const question *asked = run->asked;
    const char *truth = question_own_value(asked, asked->a, a, COLUMN_CATEGORY).text,
               *found = question_own_value(asked, asked->b, run->b, COLUMN_CATEGORY).text;
    return (!truth || !found || truth == found) &&
           !(asked->has_filter && question_skips(asked, a, run->b, &run->scratch));
}

/* Of equal ratios the later a wins, as in pycocotools. */
static bool consider(void *context, const collide_hit *hit) {
    matching *run = context;
    fate *a = &run->of_a[hit->a], *b = &run->of_b[run->b];
    const collide_result *result = &hit->result;
    if (hit->status != COLLIDE_OK) {
        *b = (fate){hit->a, COLLIDE_APART, hit->status};
        return false;
    }
    a->closest = result->relation > a->closest ? result->relation : a->closest;
    b->closest = result->relation > b->closest ? result->relation : b->closest;
    bool crowd = is_crowd(run->asked, hit->a);
    double ratio = !(result->fields & COLLIDE_FIELD_IOU) ? 0 : crowd ? result->share : result->iou;
    if (ratio < run->asked->given.match * (1 - ratio_tolerance) || (!crowd && a->partner != COLLIDE_NO_SHAPE))
        return true;
    bool is_better = b->partner == COLLIDE_NO_SHAPE ||
                     (crowd != is_crowd(run->asked, b->partner)     ? !crowd
                      : fabs(ratio - run->ratio) <= ratio_tolerance ? hit->a > b->partner
                                                                    : ratio > run->ratio);
    b->partner = is_better ? hit->a : b->partner;
    run->ratio = is_better ? ratio : run->ratio;
    return true;
}

/* The lines of b, and then those of a. */
static void show_lines(void *context, piece *p) {
    const matching *run = context;
    const question *asked = run->asked;
    buffer scratch = {0};
    for (size_t i = p->begin; i < p->end; i++) {
        bool is_b = i < asked->b->count;
        size_t b = is_b ? i : COLLIDE_NO_SHAPE, a = is_b ? run->of_b[b].partner : i - asked->b->count;
        const fate *own = is_b ? &run->of_b[b] : &run->of_a[a];
        bool hit = own->partner != COLLIDE_NO_SHAPE;
        collide_result result = {.hit = hit, .relation = own->closest};
        if (own->status != COLLIDE_OK)
            question_refuse(asked, a, b, own->status, p);
        if (own->status != COLLIDE_OK || (!is_b && (hit || is_crowd(asked, a))) ||
            (!hit && question_skips(asked, a, b, &scratch)))
            continue;
        if (options_need_hits_only(&asked->given) || !options_show(&asked->given, hit) ||
            question_show(asked, a, b, &result, hit && asked->given.query.fields, p)) {
            p->hits += hit;
            p->misses += !hit;
        }
    }
    buffer_free(&scratch);
}

/* One without a score chooses last. NULL if a score is no number. */
static turn *turns_of(const question *asked, report *log) {
    turn *turns = must_allocate(asked->b->count, sizeof *turns);
    for (size_t b = 0; b < asked->b->count; b++) {
        ident score = question_own_value(asked, asked->b, b, COLUMN_SCORE);
        turns[b] = (turn){score.text && score.text[0] ? value_number(score) : -(double)INFINITY, b};
        if (score.text && isnan(turns[b].score)) {
            problem why;
            problem_set(&why, "score: must be a number, found \"%s\"", excerpt_of(slice_of(score.text)).text);
            report_member(asked, asked->b, b, why.cause, log);
            free(turns);
            return NULL;
        }
    }
    qsort(turns, asked->b->count, sizeof *turns, by_falling_score);
    return turns;
}

tally answer_matches(const question *asked) {
    report log = {0};
    turn *turns = turns_of(asked, &log);
    if (!turns)
        return (tally){.errors = crew_report(asked->given.workers, &log)};
    size_t count = asked->b->count + asked->a->count;
    matching run = {.asked = asked, .of_b = must_allocate(count, sizeof(fate))};
    run.of_a = run.of_b + asked->b->count;
    for (size_t i = 0; i < count; i++)
        run.of_b[i].partner = COLLIDE_NO_SHAPE;
    uint32_t teams[COLLIDE_MAX_TEAM_COLUMNS];
    for (size_t i = 0; i < asked->b->count; i++) {
        run.b = turns[i].b;
        collide_search search = question_search(asked, run.b, teams);
        search.query.fields = COLLIDE_FIELD_IOU | COLLIDE_FIELD_SHARE;
        search.accept = is_candidate;
        search.visit = consider;
        search.context = &run;
        collide_scene_find(asked->a->index, asked->b->shapes[run.b], &search);
        if (run.of_b[run.b].partner != COLLIDE_NO_SHAPE && run.of_b[run.b].status == COLLIDE_OK)
            run.of_a[run.of_b[run.b].partner].partner = run.b;
    }
    tally total = run_range(&(job){&run, NULL, show_lines, NULL}, options_drawing_crew(&asked->given), count,
                            LINES_PER_PIECE, "answers");
    buffer_free(&run.scratch);
    free(run.of_b);
    free(turns);
    return total;
}
