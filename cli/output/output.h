/* Writes an answer as a line of text or JSON, or as a row of a table:
 *
 *     hit overlap a=door b=7 depth=2
 *     {"a":"door","b":7,"hit":true,"relation":"overlap","depth":2}
 */
#ifndef CLI_OUTPUT_OUTPUT_H
#define CLI_OUTPUT_OUTPUT_H

#include "base/fields.h"
#include "shape/input.h"

/* What an answer is about, under a key such as "id", "a" or "a_layer". One without an id is left out, or is
 * an empty cell. */
typedef struct answer_id {
    const char *key;
    ident id;
} answer_id;

typedef struct row {
    size_t count;
    ident floor;                           /* the name of the shape that the result's `floor` is */
    answer_id ids[3 + 3 * MOST_KEPT_KEYS]; /* the ids of a pair and its two shapes, and their kept keys */
} row;

static inline void row_add(row *line, const char *key, ident id) {
    line->ids[line->count++] = (answer_id){key, id};
}

/* The row of two shapes of scenes, without any text yet: a, b, and then a_KEY and b_KEY for each kept key. */
void row_of_scene(row *line, const options *given);

/* Also warns at `where` of the default fields that ran out of budget. */
void row_write(task *in, const row *line, place where, const collide_result *result);

/* The line that stands in the place of an answer. Nothing with --quiet, --count or --only. */
void row_write_error(task *in, const row *line, const problem *why);

/* Prints the header of a table whose rows have these keys, if the run prints one. */
void row_print_header(task *top, const row *line);

/* The line of --count for the task's answers, if the run prints one. */
void row_write_count(buffer *out, const task *in);

/* One field's value as JSON has it; null if the result lacks it. */
const char *answer_as_json(arena *memory, unsigned precision, const answer_field *field,
                           const collide_result *result, ident floor);

/* Bare, unless it needs JSON's quotes to stay one word. */
void answer_write_text_id(buffer *out, ident id);

/* The field that a column such as `depth` or `normal_x` is of, or NULL. */
const answer_field *column_field(const char *name);

/* SVG path data. With a comma as the `gap`, it is one word of an answer: M0,0L4,0A4,4,0,0,1,0,4Z */
void path_write(buffer *out, const collide_path *path, int decimals, char gap);

/* JSON that reads back the same: `"type":"rect","x":0,...` without braces, so that the caller can add other
 * keys. */
void shape_write_members(buffer *out, const shape_input *shape);

#endif
