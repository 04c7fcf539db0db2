/* Cuts a table into rows. Their cells are read later, by whichever thread takes the row. */
#ifndef CLI_RECORDS_TABLE_H
#define CLI_RECORDS_TABLE_H

#include "records/table_header.h"
#include "records/text_file.h"

/* Set the first two, and leave the rest zero. */
typedef struct table {
    const table_header *header;
    slice header_text; /* files that were joined have one each */
    char decimal_mark; /* the first that a number has had, or 0 */
    size_t mark_line;
    size_t unfinished; /* bytes of the row that were not enough at the last try */
} table;

outcome table_step(table *rows, text_file *file, record *next);

#endif
