/* The cells of one row of CSV or TSV, as RFC 4180 has them. Blanks outside quotes are padding. */
#ifndef CLI_RECORDS_CSV_H
#define CLI_RECORDS_CSV_H

#include "base/arena.h"
#include "base/text.h"

typedef enum csv_status {
    CSV_IN_ROW,
    CSV_ENDED,
    CSV_OPEN_QUOTE,
    CSV_TEXT_AFTER_QUOTE,
} csv_status;

/* Set the first two, and leave the rest zero. */
typedef struct csv_row {
    slice rest;     /* once the row has ended, it starts at the line end */
    char delimiter; /* with '\n' a row is one cell */
    csv_status status;
    size_t count, filled; /* the cells so far, and without the empty ones at the end */
    slice cell;           /* the latest, without its outer quotes */
    bool is_quoted;
} csv_row;

/* Moves on to the next cell. False at the end of the row, or at a fault. */
bool csv_next(csv_row *row);

/* The row that `text` starts with, after its last cell. One that has passed a quoted line end and then
 * `columns` cells is taken for an open quote. */
csv_row csv_measure(slice text, char delimiter, size_t columns);

/* A copy of the latest cell, with each doubled quote made single. */
char *csv_text(const csv_row *row, arena *memory);

#endif
