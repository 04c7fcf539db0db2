/* The greedy matching of COCO's evaluation. The detections, which are b, choose in falling order of score. */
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
    bool is_left_out;
} fate;

typedef struct matching {
    const question *asked;
    fate *of_b, *of_a;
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
    ident value = question_value(asked, asked->a, a, asked->own + COLUMN_CROWD);
    return value.text && value.text[0] && value_number(value) != 0 && !names_equal(value.text, "false");
}

static bool is_candidate(void *context, size_t a, size_t lone) {
    (void)lone;
    const matching *run = context;
    const question *asked = run->asked;
    uint32_t truth = question_values(asked, asked->a, a)[asked->own + COLUMN_CATEGORY],
             found = question_values(asked, asked->b, run->b)[asked->own + COLUMN_CATEGORY];
    return (!truth || !found || truth == found) && !(asked->has_filter && question_skips(asked, a, run->b));
}

/* Of equal ratios the later a wins, as in pycocotools. */
static bool consider(void *context, const collide_hit *hit) {
    matching *run = context;
    fate *a = &run->of_a[hit->a], *b = &run->of_b[run->b];
    const collide_result *result = &hit->result;
    if (hit->status != COLLIDE_OK) {
        *b = (fate){hit->a, COLLIDE_APART, .status = hit->status};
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
    for (size_t i = p->begin; i < p->end; i++) {
        const fate *own = &run->of_b[i];
        bool is_b = i < asked->b->count, hit = own->partner != COLLIDE_NO_SHAPE;
        size_t b = is_b ? i : COLLIDE_NO_SHAPE, a = is_b ? own->partner : i - asked->b->count;
        if (own->status != COLLIDE_OK)
            question_refuse(asked, &p->in, a, b, own->status);
        else if ((is_b ? !own->is_left_out : !(hit || is_crowd(asked, a))) &&
                 (hit || !question_skips(asked, a, b)))
            question_show(asked, &p->in, a, b, &(collide_result){.hit = hit, .relation = own->closest},
                          hit && asked->given.query.fields);
    }
}

/* One without a score chooses last. */
static turn *turns_of(const question *asked) {
    turn *turns = ZEROS(asked->in->memory, turn, asked->b->count);
    for (size_t b = 0; b < asked->b->count; b++) {
        ident score = question_score(asked, b);
        turns[b] = (turn){score.text && score.text[0] ? value_number(score) : -(double)INFINITY, b};
    }
    qsort(turns, asked->b->count, sizeof *turns, by_falling_score);
    return turns;
}

/* Other programs have other keys for a category and an image, and only the user knows what they mean. Returns
 * one in which the two differ, unless an option names it; or NULL. */
static const char *unapplied_key(const question *asked, size_t a, size_t b) {
    const uint32_t *truth = question_values(asked, asked->a, a) + asked->own,
                   *found = question_values(asked, asked->b, b) + asked->own;
    size_t first =
               truth[COLUMN_CATEGORY] && found[COLUMN_CATEGORY] ? COLUMN_LIKE_IMAGE : COLUMN_LIKE_CATEGORY,
           end = asked->a->members[a].world && asked->b->members[b].world ? COLUMN_LIKE_IMAGE : COLUMN_COUNT;
    for (size_t column = first; column < end; column++) {
        const char *key = asked->columns.items[asked->own + column];
        if (truth[column] && found[column] && truth[column] != found[column] &&
            !names_include(asked->given.wanted, key))
            return key;
    }
    return NULL;
}

static void take_partner(const matching *run) {
    const question *asked = run->asked;
    fate *own = &run->of_b[run->b];
    const char *key = unapplied_key(asked, own->partner, run->b);
    own->is_left_out = key != NULL;
    if (key)
        report(asked->in, member_place(asked->b, run->b),
               "%sits match has another \"%s\"; give --same %s to keep them apart, or --ignore %s",
               member_subject(asked->in->memory, asked->b, run->b), key, key, key);
    else
        run->of_a[own->partner].partner = run->b;
}

void answer_matches(question *asked) {
    const turn *turns = turns_of(asked);
    size_t count = asked->b->count + asked->a->count;
    fate *fates = ZEROS(asked->in->memory, fate, count);
    matching run = {asked, fates, .of_a = fates + asked->b->count};
    for (size_t i = 0; i < count; i++)
        fates[i].partner = COLLIDE_NO_SHAPE;
    for (size_t i = 0; i < asked->b->count; i++) {
        uint32_t teams[COLLIDE_MAX_TEAM_COLUMNS];
        collide_search search = question_search(asked, run.b = turns[i].b, teams);
        search.query.fields = COLLIDE_FIELD_IOU | COLLIDE_FIELD_SHARE;
        search.accept = is_candidate;
        search.visit = consider;
        search.context = &run;
        collide_scene_find(asked->a->index, asked->b->shapes[run.b], &search);
        if (fates[run.b].partner != COLLIDE_NO_SHAPE && fates[run.b].status == COLLIDE_OK)
            take_partner(&run);
    }
    run_range(asked->in, (job){&run, show_lines, NULL, true}, count, LINES_PER_PIECE, "answers");
}
