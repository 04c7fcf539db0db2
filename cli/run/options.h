/* What the command line asked for. */
#ifndef CLI_RUN_OPTIONS_H
#define CLI_RUN_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>

#include "collide.h"
#include "output/answer.h"
#include "records/reading.h"

enum {
    MOST_KEPT_KEYS = 256,
};

typedef enum answer_filter {
    SHOW_ALL,
    SHOW_HITS,
    SHOW_MISSES,
} answer_filter;

typedef enum best_rule {
    BEST_NONE,
    BEST_IOU,
    BEST_AREA,
    BEST_DEPTH,
    BEST_DISTANCE,
} best_rule;

typedef struct options {
    text_list operands;  /* after the command's name; "-" if it may have none and had none */
    collide_query query; /* its fields are those to print, so none with --quiet or --count */
    reading_options reading;
    answer_style style;
    bool is_batch; /* its pairs have ids and keys of their own */
    bool quiet, count, fail_on_hit, fail_on_miss;
    answer_filter only;
    best_rule best;
    bool whole;                       /* given, or implied by another option */
    const char *merge, *id;           /* keys, or NULL */
    text_list where, where_side[2];   /* tests for all shapes, and for a and b */
    text_list same, different, allow; /* each may be given several times */
    text_list keep;                   /* single keys */
    text_list kept_names;             /* a_KEY and b_KEY for each of them */
    const char *svg;                  /* or NULL */
    bool y_up;
    unsigned threads; /* at least 1 */
    arena memory;     /* for the lists, and the texts that are not arguments as they stand */
} options;

static inline bool options_print_answers(const options *given) {
    return !given->quiet && !given->count;
}

/* Whether --only lets an answer with this verdict through. */
static inline bool options_show(const options *given, bool hit) {
    return given->only != (hit ? SHOW_MISSES : SHOW_HITS);
}

/* Whether nothing that the run shows depends on more than hit or miss. */
static inline bool options_need_hits_only(const options *given) {
    return !options_print_answers(given) && !given->svg;
}

/* Whether a scene gets one line for each b at most, and not one for each hit. */
static inline bool options_reduce(const options *given) {
    return given->best != BEST_NONE || given->only == SHOW_MISSES;
}

/* Whether it matters which b of a scene has no hit. */
static inline bool options_judge_each(const options *given) {
    return options_reduce(given) || given->fail_on_miss;
}

#endif
