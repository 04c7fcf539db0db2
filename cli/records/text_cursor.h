/* A place in a file that is being cut into records. Each way of cutting is a state machine whose steps move
 * this cursor, and what it finds never depends on where a read happened to end. */
#ifndef CLI_RECORDS_TEXT_CURSOR_H
#define CLI_RECORDS_TEXT_CURSOR_H

#include "records/json_scan.h"
#include "records/records.h"
#include "records/text_file.h"

#define BOM "\xEF\xBB\xBF"
#define DOS_END_OF_FILE 0x1A
#define TOO_LARGE "is larger than the limit of 256 MiB"
#define NO_FENCES "a Markdown code fence is not part of the data; remove it"

/* Of one step. */
typedef enum outcome {
    FOUND,
    MOVED_ON,
    NEEDS_TEXT,
} outcome;

typedef struct text_cursor {
    text_file from;
    const char *name;
    size_t at, line, column; /* of the first byte not yet used */
    bool is_sequence;        /* a record has begun with a RECORD_SEPARATOR */
    report warnings;
    buffer made; /* the text of a record that does not stand so in the file */
} text_cursor;

static inline slice cursor_rest(const text_cursor *cursor) {
    const buffer *text = &cursor->from.text;
    return (slice){text->bytes + cursor->at, text->bytes + text->length};
}

/* Over bytes among which no line ends. */
static inline outcome cursor_advance(text_cursor *cursor, size_t bytes) {
    cursor->at += bytes;
    cursor->column += bytes;
    return MOVED_ON;
}

/* Over any bytes. */
outcome cursor_pass(text_cursor *cursor, size_t bytes);

/* Whether the next `bytes` are there to look at, or never will be. */
static inline bool cursor_sees(const text_cursor *cursor, size_t bytes) {
    return cursor->from.has_ended || slice_length(cursor_rest(cursor)) >= bytes;
}

/* Frames the JSON value that starts at the cursor, as far as there is text. */
static inline void cursor_scan(const text_cursor *cursor, json_scan *scan) {
    slice rest = cursor_rest(cursor);
    json_scan_continue(scan, rest);
    if (scan->state < SCAN_CLOSED && cursor->from.has_ended) {
        scan->at = slice_length(rest);
        json_scan_give_up(scan);
    }
}

static inline bool starts_code_fence(slice text) {
    return slice_starts_with(text, "```") || slice_starts_with(text, "~~~");
}

/* The length of the unquoted JSON word that `rest` starts with. Its first `known` bytes do not end it. */
size_t bare_word_length(slice rest, size_t known, const char *enders);

/* Makes `next` a RECORD_BAD or a RECORD_STRAY that starts at the cursor. */
outcome cursor_refuse(text_cursor *cursor, record *next, record_kind kind, const problem *why);

#endif
