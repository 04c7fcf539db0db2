/* Answers as CSV or TSV: the verdict, the ids, and a column for each number of each field that was asked for.
 *
 * CSV is quoted as in RFC 4180. TSV is never quoted, so that `cut` sees the cells that other readers do: a
 * tab, a line break, a backslash and a leading quote get a backslash instead. */
#ifndef CLI_OUTPUT_COLUMNS_H
#define CLI_OUTPUT_COLUMNS_H

#include "output/answer.h"

/* The field that a column such as `depth` or `normal_x` is of, or NULL. */
const answer_field *column_field(const char *name);

/* Prints the header to standard output, if the style is a table's. Only the keys of `ids` count. */
void columns_print_header(const answer_style *style, const answer_id *ids, size_t id_count);

/* Either `result` or `error` is NULL. */
void columns_write_row(buffer *out, const answer_style *style, const answer_id *ids, size_t id_count,
                       const collide_result *result, const char *error);

#endif
