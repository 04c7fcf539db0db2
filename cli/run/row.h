/* The lines of the output, each of which is about something and has its answer or its error; and their end.
 */
#ifndef CLI_RUN_ROW_H
#define CLI_RUN_ROW_H

#include "picture/picture.h"
#include "run/options.h"

/* It points into itself. */
typedef struct row {
    size_t count;
    answer_id ids[3 + 3 * MOST_KEPT_KEYS]; /* the ids of a pair and its two shapes, and their kept keys */
    ident floor;                           /* set only if the result has one */
    position_text positions[3];
} row;

static inline void row_add(row *line, const char *key, ident id) {
    line->ids[line->count++] = (answer_id){key, id};
}

/* The row of two shapes of scenes, without any text yet: a, b, and then a_KEY and b_KEY for each kept key. */
void row_of_scene(row *line, const options *given);

/* Also warns at `where` of the default fields that ran out of budget. */
void row_write(const row *line, const options *given, place where, const collide_result *result, piece *p);

/* Nothing with --quiet, --count or --only. */
void row_write_error(const row *line, const options *given, const problem *why, piece *p);

/* Prints the header of a table whose rows have these keys, if the run prints one. */
void row_print_header(const row *line, const options *given);

/* Writes the line of --count, if the run prints one. */
void row_write_count(buffer *out, const options *given, tally total);

/* Saves and frees the picture, if there is one, and prints the count; a run whose errors left it nothing to
 * answer does neither. Gives grep's status, or that of --fail-on-hit or --fail-on-miss. */
exit_status run_conclude(const options *given, canvas *picture, bool has_answers, tally total);

#endif
