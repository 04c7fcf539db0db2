/* Finds the header of a table. A line is one only if its cells name what makes a shape or a pair, and it
 * could not be a record itself. */
#ifndef CLI_RECORDS_TABLE_SEARCH_H
#define CLI_RECORDS_TABLE_SEARCH_H

#include "records/csv.h"

typedef enum header_search {
    HEADER_FOUND,
    HEADER_NEEDS_TEXT,
    HEADER_MAY_FOLLOW, /* the first line is whole, and is a title if a header comes */
    HEADER_NOT_HERE,   /* the first line is blank or a comment */
    NO_HEADER,
    NO_TEXT,          /* there is no record either, but there are NUL bytes */
    HEADER_OF_NO_USE, /* it is a table, but none of its columns is known */
} header_search;

/* `text` starts a line. If a header is found, `header` starts at it. */
header_search header_find(slice text, bool is_all_text, csv_row *row, slice *header, char *delimiter);

/* The first word of the line that starts a short form or WKT, or NULL. Such a line is a record. */
const char *line_first_shape(slice line);

#endif
