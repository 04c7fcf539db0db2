/* The one scanner of JSON text: it knows strings, brackets and lines. It runs at two speeds.
 *
 * json_scan_continue frames a value: it skims to where the value ends, or to where the next record begins if
 * this one is broken. It can stop anywhere, and go on when there is more text. json_scan_token stops at each
 * token, for json_grammar to say what is wrong. */
#ifndef CLI_RECORDS_JSON_SCAN_H
#define CLI_RECORDS_JSON_SCAN_H

#include <stdbool.h>
#include <stddef.h>

#include "base/text.h"

enum {
    MAX_NESTING = 200,
    RECORD_SEPARATOR = 0x1E, /* starts each value of a JSON text sequence (RFC 7464), as from `jq --seq` */
};

#define NO_COMMENTS "a comment is not allowed in JSON"
#define TOO_DEEP "the nesting is deeper than the limit of 200"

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
    bool is_in_sequence; /* a RECORD_SEPARATOR cuts it off */
    bool is_flush_left;  /* its own lines start as far left as it does, so they cannot be told from records */

    /* The first line that begins like a record. A value that never closes was cut off before it. */
    size_t restart, restart_lines, restart_indent;

    size_t depth;
    char closers[MAX_NESTING];
} json_scan;

void json_scan_start(json_scan *scan, size_t column, bool in_array);

/* `text` begins with the value, and is followed by TEXT_PADDING NULs. */
void json_scan_continue(json_scan *scan, slice text);

/* Ends a scan whose value cannot be completed. */
void json_scan_give_up(json_scan *scan);

typedef enum token_kind {
    TOKEN_END,
    TOKEN_PUNCTUATION,
    TOKEN_STRING,
    TOKEN_OPEN_STRING, /* its line, or the text, ends first */
    TOKEN_SCALAR,      /* a number, true, false or null */
    TOKEN_UNKNOWN,     /* empty: the scan cannot pass it */
} token_kind;

typedef struct json_token {
    token_kind kind;
    slice text;
} json_token;

/* Passes the next token of a whole text, which needs no padding. A string sets `is_plain` for itself. */
json_token json_scan_token(json_scan *scan, slice text);

/* Whether a token is that string, in any letter case and padding. */
static inline bool json_string_is(slice token, const char *name) {
    return slice_length(token) >= 2 && *token.start == '"' &&
           slice_is_name((slice){token.start + 1, token.end - 1}, name);
}

/* Where the string that `text` starts with ends. */
const char *json_string_end(slice text);

#endif
