#include "records/json_frame.h"

/* Most of a value is keys and numbers, which only go into strings and out again. Stops at brackets,
 * backslashes, controls and what is not ASCII, and at a few other bytes that mean nothing. */
static void skim(json_frame *frame, slice text) {
    const char *at = text.start + frame->at;
    swar quotes = frame->in_string, stops = 0;
    for (;; at += LANE_COUNT) {
        swar bytes = swar_load(at);
        stops = swar_at_least(bytes | IN_EACH_LANE(0x20), '{') | swar_below(bytes, ' ');
        quotes ^= swar_equal(bytes, '"') & (stops - 1) & ~stops;
        if (stops)
            break;
    }
    frame->at = (size_t)(at - text.start) + swar_before(stops);
    frame->in_string = __builtin_parityll(quotes);
}

static void meet_bracket(json_frame *frame, char bracket) {
    if (bracket == '{' || bracket == '[') {
        if (frame->depth < MAX_JSON_NESTING)
            frame->closers[frame->depth] = bracket == '{' ? '}' : ']';
        frame->is_plain &= ++frame->depth <= MAX_JSON_NESTING;
    } else if (--frame->depth < MAX_JSON_NESTING && frame->closers[frame->depth] != bracket) {
        frame->state = FRAME_BROKEN;
    } else if (frame->depth == 0) {
        frame->state = FRAME_CLOSED;
    }
}

/* A line that starts like a record, where no value may stand, shows that the lines before it were cut.
 * False if it needs more text. */
static bool meet_line_end(json_frame *frame, slice text) {
    const char *at = text.start + frame->at;
    frame->first_line = frame->first_line ? frame->first_line : frame->at;
    if (frame->in_string || frame->depth > MAX_JSON_NESTING) {
        frame->state = FRAME_BROKEN;
        return true;
    }
    const char *next = frame->may_be_lines ? slice_trim_start((slice){at, text.end}).start : at + 1;
    if (frame->may_be_lines) {
        if (next == text.end)
            return false;
        char last = slice_trim((slice){text.start, at}).end[-1];
        frame->may_be_lines = starts_like_record(*next) || *next == RECORD_SEPARATOR;
        if (frame->may_be_lines && last != ':' && last != '[' &&
            (last != ',' || frame->closers[frame->depth - 1] != ']'))
            frame->state = FRAME_BROKEN;
    }
    frame->at = (size_t)(next - text.start);
    return true;
}

/* Takes the byte at which a skim has stopped. False if it needs more text. */
static bool step(json_frame *frame, slice text) {
    const char *at = text.start + frame->at;
    frame->is_plain &= *at >= ' ' && !(*at & 0x80) && *at != '\\';
    if (is_line_end(*at))
        return meet_line_end(frame, text);
    if (*at == RECORD_SEPARATOR) {
        frame->state = FRAME_BROKEN;
        return true;
    }
    if (*at == '\\' && at + 1 == text.end)
        return false;
    frame->at += *at == '\\' && (at[1] == '"' || at[1] == '\\') && frame->in_string ? 2 : 1;
    if (*at == '"') {
        frame->in_string = !frame->in_string;
        frame->state = frame->in_string ? FRAME_OPEN : FRAME_CLOSED;
    } else if (!frame->in_string && ((*at | 0x20) == '{' || (*at | 0x20) == '}')) {
        meet_bracket(frame, *at);
    }
    return true;
}

void json_frame_continue(json_frame *frame, slice text, bool is_all_text) {
    bool is_word = *text.start != '"' && !slice_starts_json(text);
    if (is_word) {
        frame->is_plain = false;
        frame->at += frame->at == 0;
        frame->at += strcspn(text.start + frame->at, ",]} \t\r\n");
        frame->state = frame->at < slice_length(text) || is_all_text ? FRAME_CLOSED : FRAME_OPEN;
    }
    while (!is_word && frame->state == FRAME_OPEN) {
        if (frame->depth > 0)
            skim(frame, text);
        if (frame->at == slice_length(text) || !step(frame, text))
            break;
    }
    if (frame->state == FRAME_OPEN && is_all_text) {
        frame->at = slice_length(text);
        frame->state = FRAME_BROKEN;
    }
}
