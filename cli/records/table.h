/* Reads CSV and TSV. Each row is written out as a JSON object under the header's keys, so a table has no
 * shape logic of its own. Cells stay strings, to the letter, unless their column is part of a shape. */
#ifndef CLI_RECORDS_TABLE_H
#define CLI_RECORDS_TABLE_H

#include "records/table_header.h"
#include "records/table_sums.h"
#include "records/text_cursor.h"

typedef enum table_state {
    BEFORE_HEADER,
    BELOW_TITLE, /* or below a bad record: only what follows can tell */
    AMONG_ROWS,
    NOT_A_TABLE, /* from here on the table is over */
    TABLE_ENDED,
    TABLE_REFUSED,
} table_state;

/* How the numbers of a table have been written so far: the first line that showed each, or 0. */
typedef struct number_style {
    size_t point, comma;                           /* a decimal mark beyond doubt */
    size_t point_or_thousands, comma_or_thousands; /* as in 1.234, taken for a decimal mark */
} number_style;

/* All zeros is the start of a file. */
typedef struct table {
    table_state state;
    table_header header;
    number_style style;
    double first_number; /* of the row that was written last, or NaN */
    table_sums sums;
    csv_row row;
    size_t unfinished; /* bytes of the row that were not enough at the last try */
    arena memory;
} table;

/* Until the table is over. */
outcome table_step(table *reader, text_cursor *cursor, record_content content, record *next);

void table_free(table *reader);

/* Writes reader->row, which stands on `line`, into `out`. False and the reason if a cell cannot be read. */
bool table_write_row(table *reader, size_t line, buffer *out, problem *why);

#endif
