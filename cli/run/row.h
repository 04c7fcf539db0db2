/* One line of the output: what it is about, and then its answer or its error. */
#ifndef CLI_RUN_ROW_H
#define CLI_RUN_ROW_H

#include "run/options.h"
#include "run/runner.h"

/* It points into itself. */
typedef struct row {
    size_t count;
    answer_id ids[3 + 3 * MOST_KEPT_KEYS]; /* the ids of a pair and its two shapes, and their kept keys */
    size_t named_in_warnings;              /* how many of the first ids */
    position_text positions[2];
} row;

static inline void row_start(row *line, size_t named_in_warnings) {
    line->count = 0;
    line->named_in_warnings = named_in_warnings;
}

static inline void row_add(row *line, const char *key, ident id) {
    line->ids[line->count++] = (answer_id){key, id};
}

/* Also warns at `where` of the default fields that ran out of budget. */
void row_write(const row *line, const options *given, place where, const collide_result *result, piece *p);

/* Nothing with --quiet, --count or --only. */
void row_write_error(const row *line, const options *given, const problem *why, piece *p);

/* Prints the header of a table whose rows have these keys, if the run prints one. */
void row_print_header(const row *line, const options *given);

#endif
