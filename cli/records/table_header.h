/* What the names in the header of a table mean. */
#ifndef CLI_RECORDS_TABLE_HEADER_H
#define CLI_RECORDS_TABLE_HEADER_H

#include "base/arena.h"
#include "records/csv.h"
#include "records/records.h"

typedef enum column_role {
    COLUMN_TEXT,
    COLUMN_TYPE,
    COLUMN_SHAPE,           /* a whole shape in any form */
    COLUMN_NUMBER,          /* one of those that tell the type of a row without one */
    COLUMN_OPTIONAL_NUMBER, /* such as `angle` */
    COLUMN_LIST,            /* JSON, whose outer [ ] may be left out */
} column_role;

/* The column `expect.hit` is the member `hit` of the object `expect`. */
enum {
    GROUP_RECORD,
    GROUP_A,
    GROUP_B,
    GROUP_EXPECT,
    GROUP_COUNT,
};
extern const char *const column_groups[GROUP_COUNT];

typedef struct column {
    const char *title, *key;
    size_t group;
    column_role role;
} column;

typedef struct table_header {
    char delimiter;
    column *columns;
    size_t count;
    size_t named; /* the count without the nameless columns at the end */
} table_header;

/* Whether the cells name what makes a shape or a pair. */
bool is_header(const csv_row *row);

/* False and the reason if no row of such a table could be read. */
bool header_read(table_header *header, const csv_row *row, record_content content, arena *memory,
                 problem *why);

#endif
