/* Finds where a JSON object, list or string ends, by its brackets and quotes alone. It can stop anywhere, and
 * go on when there is more text. */
#ifndef CLI_INPUT_JSON_SCAN_H
#define CLI_INPUT_JSON_SCAN_H

#include <stdbool.h>
#include <stddef.h>

#include "base/text.h"
#include "input/records.h"

typedef enum scan_state {
    SCAN_BETWEEN_STRINGS,
    SCAN_IN_STRING,
    SCAN_IN_COMMENT,
    SCAN_AT_LINE_START,
    SCAN_CLOSED, /* from here on the scan is over */
    SCAN_BROKEN,
    SCAN_CUT_OFF, /* the next record begins at `at` */
} scan_state;

typedef struct json_scan {
    scan_state state;
    size_t at, lines; /* bytes and line ends passed */
    size_t column;    /* of the value's first character */
    size_t indent;    /* of the current line */
    char last;        /* the last character before the current line, blanks aside */
    bool in_array, is_plain, is_too_deep;
    bool is_flush_left; /* its own lines start as far left as it does, so they cannot be told from records */

    /* The first line that begins like a record. If the value never closes, it was cut off before that line.
     */
    size_t restart, restart_lines, restart_indent;

    size_t depth;
    char closers[MAX_NESTING];
} json_scan;

void json_scan_start(json_scan *scan, size_t column, bool in_array);

/* `text` begins with the value, and is followed by TEXT_PADDING NULs. */
void json_scan_continue(json_scan *scan, slice text);

/* Ends a scan whose value cannot be completed. */
void json_scan_give_up(json_scan *scan);

#endif
