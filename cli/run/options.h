/* What the command line asked for. */
#ifndef CLI_RUN_OPTIONS_H
#define CLI_RUN_OPTIONS_H

#include "output/answer.h"
#include "records/reading.h"
#include "run/runner.h"

enum {
    MOST_KEPT_KEYS = 256,
    MARKED_CATEGORY = 2, /* in an index, of the shapes that a test has marked */
};

#define NO_CHARACTER "with --up it is a character, which cannot spin or be a ray or a line"

typedef enum answer_filter {
    SHOW_ALL,
    SHOW_HITS,
    SHOW_MISSES,
    SHOW_NOTHING, /* no value of --only */
} answer_filter;

typedef enum best_rule {
    BEST_NONE,
    BEST_IOU,
    BEST_AREA,
    BEST_DEPTH,
    BEST_DISTANCE,
} best_rule;

typedef enum comparison {
    NO_COMPARISON, /* the option only names the key */
    IS_TRUE,
    IS_UNEQUAL,
    IS_AT_MOST,
    IS_AT_LEAST,
    IS_EQUAL,
    IS_LESS,
    IS_MORE,
} comparison;

/* A key that an option names, and its test if it has one. */
typedef struct key_use {
    const char *option, *key;
    unsigned sides; /* that it is for; with SIDE_MARKED, its test marks their shapes and selects none */
    comparison test;
    const char *value;
    double number; /* the value, or NaN */
    size_t leader; /* the first of the uses that pass together if any of them does */
} key_use;

/* As it was written. options_in_space turns it into a number of the query. */
typedef struct written_length {
    const char *option; /* NULL unless it was given */
    double number;
    double millimetres; /* of its unit; 0 if it has none */
} written_length;

typedef struct options {
    text_list operands;  /* after the command's name; "-" if it may have none and had none */
    collide_query query; /* its fields are those to print, so none with --quiet or --count */
    reading_options reading;
    answer_style style;
    collide_fields named_fields; /* by their own names, not as `all` or `default` */
    crew workers;

    key_use *uses;
    size_t use_count;
    bool has_tests[2];                             /* of side a alone, and of b */
    text_list id, merge, merge_a, same, different; /* keys */
    text_list keep, kept_names;                    /* the second has a_KEY and b_KEY for each */
    text_list allow;

    written_length within, min_depth, grow, step, snap;
    collide_character character; /* with has_up; a query gets it only when it is asked */
    bool has_up;
    bool lonlat;
    bool needs_space; /* even a pair that declares none has to go through options_in_space */

    bool is_reach, has_start; /* the second with --from */
    bool has_pairs;           /* it is a batch or a lone pair */
    bool is_batch;            /* its pairs have ids and keys of their own */
    bool each, quiet, count, fail_on_hit, fail_on_miss, prints_repaired;
    answer_filter only;
    best_rule best;
    double match;    /* or 0 */
    const char *svg; /* or NULL */
    bool y_up;
    arena memory; /* for the lists, and the texts that are not arguments as they stand */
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

/* Whether two sets are given, or picked out of one file. */
static inline bool options_have_two_sets(const options *given) {
    return given->operands.count > 1 || given->has_tests[0] || given->has_tests[1] ||
           given->merge_a.count > 0;
}

/* Whether a scene gets one line for each b at most, and not one for each hit. */
static inline bool options_reduce(const options *given) {
    return given->best != BEST_NONE || given->only == SHOW_MISSES || given->match > 0;
}

/* Whether it matters which b of a scene has no hit. */
static inline bool options_judge_each(const options *given) {
    return options_reduce(given) || given->fail_on_miss;
}

/* A picture takes one shape or answer at a time. */
static inline crew options_drawing_crew(const options *given) {
    return (crew){given->svg ? 1 : given->workers.threads, given->workers.outer};
}

#endif
