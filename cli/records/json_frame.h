/* Finds where a JSON value ends, by its brackets and quotes alone; cJSON judges the rest. It can stop
 * anywhere, and go on when there is more text. */
#ifndef CLI_RECORDS_JSON_FRAME_H
#define CLI_RECORDS_JSON_FRAME_H

#include "records/json.h"

#define RECORD_SEPARATOR                                                                                     \
    '\x1E' /* starts each value of a JSON text sequence (RFC 7464), as from `jq --seq`                       \
            */

typedef enum frame_state {
    FRAME_OPEN,
    FRAME_CLOSED,
    FRAME_BROKEN,
} frame_state;

typedef struct json_frame {
    frame_state state;
    size_t at, depth;
    size_t first_line; /* its length, once it has ended */
    bool in_string;
    bool is_plain; /* on one line, not too deep, and with only unescaped ASCII in its strings */
    bool
        may_be_lines; /* each further line has begun like a record, so this may be a cut line of JSON Lines */
    char closers[MAX_JSON_NESTING];
} json_frame;

static inline void json_frame_start(json_frame *frame, bool may_be_lines) {
    memset(frame, 0, offsetof(json_frame, closers));
    frame->is_plain = true;
    frame->may_be_lines = may_be_lines;
}

/* `text` begins with the value, and is followed by TEXT_PADDING NULs. */
void json_frame_continue(json_frame *frame, slice text, bool is_all_text);

static inline bool starts_like_record(char first) {
    return first == '{' || first == '#' || is_letter(first) || is_digit(first);
}

#endif
