#include "records/json_scan.h"

#include "base/decimal.h"
#include "base/swar.h"

void json_scan_start(json_scan *scan, size_t column, bool in_array) {
    memset(scan, 0, offsetof(json_scan, closers));
    scan->column = column;
    scan->in_array = in_array;
    scan->is_plain = true;
}

static void break_off(json_scan *scan, scan_state state) {
    scan->is_plain = false;
    scan->state = state;
    if (scan->restart) {
        scan->state = SCAN_CUT_OFF;
        scan->at = scan->restart;
        scan->lines = scan->restart_lines;
        scan->indent = scan->restart_indent;
    }
}

static void cut_off_before(json_scan *scan, size_t end) {
    scan->is_plain = false;
    scan->state = SCAN_CUT_OFF;
    scan->at = end;
}

void json_scan_give_up(json_scan *scan) {
    break_off(scan, SCAN_BROKEN);
}

static void open_bracket(json_scan *scan, char bracket) {
    if (scan->depth + scan->in_array >= MAX_NESTING)
        scan->is_too_deep = true;
    if (scan->depth < MAX_NESTING)
        scan->closers[scan->depth] = bracket == '{' ? '}' : ']';
    scan->depth++;
}

static void close_bracket(json_scan *scan, char bracket) {
    scan->depth--;
    if (scan->depth < MAX_NESTING && scan->closers[scan->depth] != bracket)
        break_off(scan, SCAN_BROKEN);
    else if (scan->depth == 0)
        scan->state = SCAN_CLOSED;
}

static void pass_line_end(json_scan *scan, slice text) {
    size_t before = scan->at - 1;
    while (before > 0 && (text.start[before - 1] == ' ' || text.start[before - 1] == '\t'))
        before--;
    if (before > 0 && text.start[before - 1] != '\n')
        scan->last = text.start[before - 1];
    scan->lines++;
    scan->indent = 0;
    scan->state = SCAN_AT_LINE_START;
}

/* Marks every byte that the steps below care about, but for quotes, and a few that they ignore. */
static swar mark_stops(swar bytes) {
    swar brackets_and_above = swar_at_least(bytes | IN_EACH_LANE(0x20), '{');
    swar slashes_and_hashes = swar_equal(bytes | IN_EACH_LANE(0x0C), '/');
    return brackets_and_above | slashes_and_hashes | swar_below(bytes, ' ');
}

/* Most of a value is keys and numbers, which only go into strings and out again. */
static void skim(json_scan *scan, slice text) {
    const char *at = text.start + scan->at;
    swar quotes = scan->state == SCAN_IN_STRING, stops = 0;
    for (;; at += LANE_COUNT) {
        swar bytes = swar_load(at);
        stops = mark_stops(bytes);
        quotes ^= swar_equal(bytes, '"') & (stops - 1) & ~stops;
        if (stops)
            break;
    }
    scan->at = (size_t)(at - text.start) + swar_before(stops);
    scan->state = __builtin_parityll(quotes) ? SCAN_IN_STRING : SCAN_BETWEEN_STRINGS;
}

static bool is_plain_in_string(char c) {
    return (unsigned char)(c - ' ') < 0x80 - ' ' && c != '\\';
}

/* Among the next LANE_COUNT bytes, before any other. Much of an indented file is such runs. */
static unsigned count_spaces(const char *at) {
    return swar_before(swar_load(at) ^ IN_EACH_LANE(' '));
}

/* Each of the steps returns false if it needs more text. */

static inline bool step_between_strings(json_scan *scan, slice text) {
    const char *at = text.start + scan->at;
    if (*at == '/' && at + 1 == text.end)
        return false;
    scan->at++;
    if (*at == '{' || *at == '[') {
        open_bracket(scan, *at);
    } else if (*at == '}' || *at == ']') {
        close_bracket(scan, *at);
    } else if (*at == '"') {
        scan->state = SCAN_IN_STRING;
    } else if (*at != '+') {
        scan->is_plain = false;
        if (*at == RECORD_SEPARATOR && scan->is_in_sequence)
            cut_off_before(scan, scan->at - 1);
        else if (*at == '\n')
            pass_line_end(scan, text);
        else if ((*at == '#' || (*at == '/' && at[1] == '/')) && scan->lines > 0)
            scan->state = SCAN_IN_COMMENT; /* its quotes and brackets must not count */
    }
    return true;
}

static inline bool step_in_string(json_scan *scan, slice text) {
    const char *at = text.start + scan->at;
    if (*at == '\\' && at + 1 == text.end)
        return false;
    if (*at == '\n') {
        break_off(scan, SCAN_BROKEN);
        return true;
    }
    if (*at == RECORD_SEPARATOR && scan->is_in_sequence) {
        cut_off_before(scan, scan->at);
        return true;
    }
    if (*at == '"')
        scan->state = scan->depth > 0 ? SCAN_BETWEEN_STRINGS : SCAN_CLOSED;
    if (!is_plain_in_string(*at))
        scan->is_plain = false;
    scan->at += *at == '\\' && at[1] != '\n' && at[1] != RECORD_SEPARATOR ? 2 : 1;
    return true;
}

static bool step_in_line(json_scan *scan, slice text) {
    if (scan->depth > 0)
        skim(scan, text);
    if (scan->at == slice_length(text))
        return false;
    return scan->state == SCAN_IN_STRING ? step_in_string(scan, text) : step_between_strings(scan, text);
}

static bool step_in_comment(json_scan *scan, slice text) {
    const char *end = memchr(text.start + scan->at, '\n', slice_length(text) - scan->at);
    scan->at = (size_t)((end ? end : text.end) - text.start);
    if (end)
        scan->state = SCAN_BETWEEN_STRINGS;
    return end != NULL;
}

/* A line that starts like a record, no further right than the value did, may be the next one. */
static void meet_start_at_margin(json_scan *scan) {
    bool follows_item = scan->last == ',' && !scan->is_too_deep && scan->closers[scan->depth - 1] == ']';
    if (scan->is_too_deep || !(follows_item || scan->last == ':' || scan->last == '[')) {
        break_off(scan, scan->is_flush_left ? SCAN_BROKEN : SCAN_CUT_OFF);
        scan->at += scan->state == SCAN_BROKEN;
    } else if (follows_item && scan->restart && !scan->in_array) {
        scan->restart = 0;
        scan->is_flush_left = true;
    } else if (!scan->restart && !scan->is_flush_left) {
        scan->restart = scan->at;
        scan->restart_lines = scan->lines;
        scan->restart_indent = scan->indent;
    }
}

static bool step_at_line_start(json_scan *scan, slice text) {
    size_t blanks = count_spaces(text.start + scan->at);
    while (text.start[scan->at + blanks] == ' ' || text.start[scan->at + blanks] == '\t')
        blanks++;
    scan->at += blanks;
    scan->indent += blanks;
    if (scan->at == slice_length(text))
        return false;
    scan->state = SCAN_BETWEEN_STRINGS;
    char first = text.start[scan->at];
    bool may_be_text = !scan->in_array && (is_letter(first) || is_digit(first));
    if ((first == '{' || may_be_text) && scan->indent <= scan->column)
        meet_start_at_margin(scan);
    return true;
}

void json_scan_continue(json_scan *scan, slice text) {
    for (bool goes_on = true; goes_on && scan->state < SCAN_CLOSED;) {
        if (scan->state == SCAN_IN_COMMENT)
            goes_on = step_in_comment(scan, text);
        else if (scan->state == SCAN_AT_LINE_START)
            goes_on = step_at_line_start(scan, text);
        else
            goes_on = step_in_line(scan, text);
    }
}

/* Like cJSON, this also takes 01.5, -.5 and 1. for numbers. */
static size_t scalar_length(slice rest) {
    static const char *const literals[] = {"true", "false", "null"};
    double number = 0;
    const char *end = is_digit(*rest.start) || *rest.start == '-' ? decimal_scan(rest, &number) : NULL;
    for (size_t i = 0; !end && i < sizeof literals / sizeof *literals; i++)
        if (slice_starts_with(rest, literals[i]))
            end = rest.start + strlen(literals[i]);
    return !end || (end < rest.end && (is_letter(*end) || *end == '.')) ? 0 : (size_t)(end - rest.start);
}

static token_kind pass_string(json_scan *scan, slice text) {
    const char *at = text.start + scan->at + 1;
    while (at < text.end && *at != '"' && is_plain_in_string(*at))
        at++;
    scan->is_plain = at < text.end && *at == '"';
    scan->at = (size_t)(at - text.start) + scan->is_plain;
    if (scan->is_plain)
        return TOKEN_STRING;
    for (scan->state = SCAN_IN_STRING; scan->state == SCAN_IN_STRING && scan->at < slice_length(text);)
        if (!step_in_string(scan, text))
            scan->at++; /* a backslash ends the text */
    return scan->state == SCAN_IN_STRING || scan->state == SCAN_BROKEN ? TOKEN_OPEN_STRING : TOKEN_STRING;
}

static token_kind pass_token(json_scan *scan, slice text) {
    slice rest = {text.start + scan->at, text.end};
    char first = *rest.start;
    if (first == ',' || first == ':') {
        scan->at++;
        return TOKEN_PUNCTUATION;
    }
    if (first == '"')
        return pass_string(scan, text);
    if (first == '{' || first == '[' || (scan->depth > 0 && (first == '}' || first == ']'))) {
        step_between_strings(scan, text);
        return TOKEN_PUNCTUATION;
    }
    size_t length = scalar_length(rest);
    scan->at += length;
    return length ? TOKEN_SCALAR : TOKEN_UNKNOWN;
}

json_token json_scan_token(json_scan *scan, slice text) {
    const char *start = text.start + scan->at;
    while (start < text.end && (unsigned char)*start <= ' ' && is_blank(*start))
        if (*start++ == '\n') {
            scan->lines++;
            start += text.end - start >= LANE_COUNT ? count_spaces(start) : 0;
        }
    scan->at = (size_t)(start - text.start);
    token_kind kind = start < text.end ? pass_token(scan, text) : TOKEN_END;
    return (json_token){kind, {start, text.start + scan->at}};
}

const char *json_string_end(slice text) {
    json_scan scan;
    json_scan_start(&scan, 0, false);
    json_token string = json_scan_token(&scan, text);
    return string.kind == TOKEN_STRING ? string.text.end : text.end;
}
