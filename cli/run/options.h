/* What the command line asked for. */
#ifndef CLI_RUN_OPTIONS_H
#define CLI_RUN_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>

#include "collide.h"
#include "input/reading.h"
#include "output/answer.h"

typedef struct text_list {
    const char **items;
    size_t count;
} text_list;

typedef enum answer_filter {
    SHOW_ALL,
    SHOW_HITS,
    SHOW_MISSES,
} answer_filter;

typedef struct options {
    text_list operands;  /* after the command's name; "-" if it may have none and had none */
    collide_query query; /* its fields are those to print (none with --quiet or --count) and to draw */
    reading_options reading;
    answer_style style;
    bool quiet, count, fail_on_hit;
    answer_filter only;
    text_list same, different, allow; /* each may be given several times */
    const char *svg;                  /* or NULL */
    bool y_up;
    unsigned threads; /* at least 1 */
} options;

static inline bool options_print_answers(const options *given) {
    return !given->quiet && !given->count;
}

/* How many of the paths name standard input. */
size_t standard_inputs(text_list paths);

#endif
