/* The header of a table, and the tree that it makes of each row. */
#ifndef CLI_RECORDS_TABLE_HEADER_H
#define CLI_RECORDS_TABLE_HEADER_H

#include "records/csv.h"
#include "records/reading.h"

enum {
    MAX_COLUMNS = 16384 /* as many as a spreadsheet has */
};

typedef enum column_role {
    COLUMN_IGNORED,
    COLUMN_TEXT,     /* a string to the letter, which may hold a shape or a list */
    COLUMN_NUMBER,   /* the same, but it may have a decimal comma */
    COLUMN_LAYOUT,   /* a number that a row needs unless it names its shape */
    COLUMN_UNPACKED, /* JSON or a list */
} column_role;

/* The column `expect.hit` is the member `hit` of the object `expect`. */
typedef enum column_group {
    GROUP_RECORD,
    GROUP_A,
    GROUP_B,
    GROUP_EXPECT,
    GROUP_COUNT,
} column_group;

typedef struct column {
    char *title, *name; /* with and without the group */
    key_id key;
    column_group group;
    column_role role;
} column;

typedef struct table_header {
    char delimiter;
    column *columns;
    size_t count;
    size_t named; /* the count without the nameless columns at the end */
} table_header;

/* Whether the cells of the row that `text` starts with name what makes a shape or a pair. */
bool is_header(slice text, char delimiter);

/* NULL and the reason if no row of such a table could be read. */
const table_header *header_read(slice text, char delimiter, const record_request *request, problem *why);

static inline bool header_allows_decimal_commas(const table_header *header) {
    return header->delimiter == ';' || header->delimiter == '\t';
}

/* The point or the comma of a cell that is a number with one; else NULL. */
const char *cell_decimal_mark(slice cell);

/* NULL and the reason if the row does not fit the header. */
const cJSON *header_read_row(const table_header *header, slice text, arena *memory, problem *why);

#endif
