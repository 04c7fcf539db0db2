/* Picks the format of a file, once, from its first lines. Only their content decides, never how they arrive:
 * a line that is neither a record nor a header may be a title, so what follows it is waited for. */
#ifndef CLI_RECORDS_FILE_FORMAT_H
#define CLI_RECORDS_FILE_FORMAT_H

#include "records/text_file.h"

#define DELIMITERS ",;\t|"

typedef enum format_kind {
    FORMAT_UNDECIDED, /* more text is needed */
    FORMAT_COMMENT,   /* the first line is one, and the next may tell */
    FORMAT_BAD_PAIR,  /* the first line is to be answered as one, and the next may tell */
    FORMAT_SERIES,
    FORMAT_XML,
    FORMAT_TABLE,
    FORMAT_UNKNOWN,
    FORMAT_BINARY,
} format_kind;

typedef struct file_format {
    format_kind kind;
    slice header; /* or else the line that is meant */
    char delimiter;
    const char *lost_row; /* a line above the header that is no title, but a row; or NULL */
} file_format;

file_format file_format_of(const text_file *file, record_content content);

#endif
