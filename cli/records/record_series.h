/* The state of a record_reader, which is at any time in a series of records, a table or a collection. */
#ifndef CLI_RECORDS_RECORD_SERIES_H
#define CLI_RECORDS_RECORD_SERIES_H

#include "records/collection.h"
#include "records/table.h"

typedef enum activity {
    BETWEEN_RECORDS,
    IN_VALUE,
    IN_REFUSED_VALUE,
    IN_TEXT, /* a line, or a bare word in the array */
    IN_DOCUMENT,
    IN_COLLECTION,
    IN_TABLE, /* or in search of one */
    SKIPPING_LINE,
    SKIPPING_COMMENT,
    FINISHED,
} activity;

typedef enum array_position {
    OUTSIDE_ARRAY,
    AFTER_OPENING,
    AFTER_ELEMENT,
    AFTER_COMMA,
    AFTER_FAULT,
} array_position;

/* What may be left of a broken value, to be passed over a line at a time. */
typedef enum wreckage {
    NO_WRECKAGE,
    POSSIBLE_WRECKAGE, /* it broke on its first line, which may have been its only one */
    INDENTED_WRECKAGE,
    FLUSH_LEFT_WRECKAGE,
} wreckage;

struct record_reader {
    text_cursor in;
    record_content content;
    activity doing;
    array_position array;
    wreckage left_over;
    bool has_begun;
    size_t value_line, value_end_line; /* of the latest JSON value */
    size_t searched;                   /* IN_TEXT: bytes known not to end it */
    size_t judged;                     /* IN_VALUE: bytes that have not shown it to be a collection */
    json_scan scan;
    table rows;
    collection elements;
};

/* In any activity but IN_COLLECTION, IN_TABLE and FINISHED. */
outcome series_step(record_reader *reader, record *next);

#endif
