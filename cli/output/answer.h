/* Writes one answer as a line of text or JSON, or as a row of a table:
 *
 *     hit overlap a=door b=7 depth=2
 *     {"a":"door","b":7,"hit":true,"relation":"overlap","depth":2}
 */
#ifndef CLI_OUTPUT_ANSWER_H
#define CLI_OUTPUT_ANSWER_H

#include <stdbool.h>
#include <stddef.h>

#include "base/buffer.h"
#include "base/fields.h"
#include "base/ident.h"
#include "base/messages.h"
#include "collide.h"

typedef struct answer_style {
    bool json;
    char separator;        /* of a table's cells, or 0 */
    bool has_error_column; /* in a table */
    const char *file;      /* that each line starts with, or NULL */
    int precision;         /* at most this many decimals */
    ident floor;           /* the name of the shape that the result's `floor` is */
    collide_fields fields; /* a field is printed if it is both here and in the result */
} answer_style;

/* What an answer is about, under a key such as "id", "a" or "a_layer". One without an id is left out, or is
 * an empty cell. */
typedef struct answer_id {
    const char *key;
    ident id;
} answer_id;

void answer_write(buffer *out, const answer_style *style, const answer_id *ids, size_t id_count,
                  const collide_result *result);

/* The line of --count. */
void answer_write_count(buffer *out, const answer_style *style, size_t count);

/* The line that stands in the place of an answer. */
void answer_write_error(buffer *out, const answer_style *style, const answer_id *ids, size_t id_count,
                        const problem *why);

/* One field's value as an answer has it. The result must have the field. */
void answer_write_value(buffer *out, const answer_style *style, const answer_field *field,
                        const collide_result *result);

/* `"id":7,` for each in JSON, and ` id=7` in text. */
void answer_write_ids(buffer *out, const answer_style *style, const answer_id *ids, size_t id_count);

/* Bare, unless it needs JSON's quotes to stay one word. */
void answer_write_text_id(buffer *out, ident id);

/* The field that a column such as `depth` or `normal_x` is of, or NULL. */
const answer_field *column_field(const char *name);

/* Prints the header to standard output, if the style is a table's. Only the keys of `ids` count. */
void columns_print_header(const answer_style *style, const answer_id *ids, size_t id_count);

#endif
