/* Splits one row of CSV or TSV into cells, as RFC 4180 has it. Blanks outside quotes are padding. */
#ifndef CLI_RECORDS_CSV_H
#define CLI_RECORDS_CSV_H

#include "base/buffer.h"
#include "base/text.h"

typedef struct csv_cell {
    slice text; /* without its outer quotes */
    bool is_quoted;
} csv_cell;

/* All zeros is an empty row. */
typedef struct csv_row {
    csv_cell *cells; /* the first MAX_COLUMNS */
    size_t count, capacity;
    size_t filled; /* the count without the empty cells at the end */
    size_t length; /* in bytes, with the line end */
    bool has_many_lines;
} csv_row;

enum {
    MAX_COLUMNS = 16384 /* as many as a spreadsheet has */
};

static inline size_t csv_kept_cells(const csv_row *row) {
    return row->count < MAX_COLUMNS ? row->count : MAX_COLUMNS;
}

typedef enum csv_status {
    CSV_ROW,
    CSV_NEEDS_TEXT,
    CSV_OPEN_QUOTE,
    CSV_TEXT_AFTER_QUOTE,
} csv_status;

/* Splits the row that `text` starts with; with the delimiter '\n' it is one cell. A row that has passed a
 * quoted line end and then `columns` cells is taken for an open quote. */
csv_status csv_split(csv_row *row, slice text, bool is_all_text, char delimiter, size_t columns);

/* Adds the cell's text, with each doubled quote made single. */
void csv_add_cell(buffer *out, csv_cell cell);

#endif
