/* What the command line asked for. */
#ifndef CLI_BASE_OPTIONS_H
#define CLI_BASE_OPTIONS_H

#include "base/keys.h"

enum {
    MOST_KEPT_KEYS = 256,
    MOST_THREADS = 1024,
    MARKED_CATEGORY = 2, /* in an index, of the shapes that a test has marked */
};

/* As bits, for sets of them. */
typedef enum command_id {
    PAIR = 1 << 0,
    BATCH = 1 << 1,
    CHECK = 1 << 2,
    SCENE = 1 << 3,
    CAST = 1 << 4,
    REACH = 1 << 5,
    SHAPES = 1 << 6,
} command_id;

/* A set of the sides of a question. */
enum {
    SIDE_A = 1,
    SIDE_B = 2,
    BOTH_SIDES = SIDE_A | SIDE_B,
    SIDE_MARKED = 4, /* it passes a test that picks shapes out for a role of their own */
};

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
    bool splits;    /* shapes that differ in it must not become one solid */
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
    command_id command;
    text_list operands; /* after the command's name; "-" if it may have none and had none */
    const char *file;   /* with --each, the one that is being answered; it starts each line */
    unsigned threads;   /* 0 for one on each core */

    bool each, repair, prints_repaired, tiles, segmentation, cut, parts, planar, lonlat;
    const shape_type *as; /* or NULL, as are the other pointers */
    const char *encoding;
    text_list ignored;
    text_list wanted; /* the keys that options name: whatever they suggest, they are meant as attributes */

    LIST(key_use) uses;
    bool has_tests[2], has_start;                  /* -a, -b and --from */
    text_list id, merge, merge_a, same, different; /* keys */
    text_list keep, kept_names;                    /* the second has a_KEY and b_KEY for each */
    text_list allow;

    collide_query query; /* its fields are those to print, so none with --quiet or --count */
    written_length within, min_depth, grow, step, snap;
    collide_character character; /* with has_up; a query gets it only when it is asked */
    bool has_up;
    bool needs_space; /* even a pair that declares none has to go through options_in_space */
    answer_filter only;
    best_rule best;
    double match; /* or 0 */

    bool json, quiet, count, fail_on_hit, fail_on_miss, y_up;
    char separator;              /* of a table's cells, or 0 */
    unsigned precision;          /* at most this many decimals */
    collide_fields fields;       /* a field is printed if it is both here and in the result */
    collide_fields named_fields; /* by their own names, not as `all` or `default` */
    const char *svg;
    struct canvas *picture; /* with `svg` */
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

/* Whether a query can miss a contact. */
static inline bool query_is_narrowed(const collide_query *query) {
    return query->strict || query->inside || query->has_min_depth || query->has_min_iou ||
           query->has_min_area;
}

#endif
