#include "input/value_scan.h"

#include <stdint.h>

/* Whether a scan must look closer at a byte, outside a string and inside one. */
static bool stops_between(unsigned char c) {
    return c < ' ' || c == '"' || c == '/' || c == '#' || (c | 0x20) == '{' || (c | 0x20) == '}';
}

static bool stops_in_string(unsigned char c) {
    return c < ' ' || c >= 0x80 || c == '"' || c == '\\';
}

void value_scan_start(value_scan *scan, size_t column, bool in_array) {
    memset(scan, 0, offsetof(value_scan, closers));
    scan->column = column;
    scan->in_array = in_array;
    scan->is_plain = true;
}

static void break_off(value_scan *scan, scan_state state) {
    scan->is_plain = false;
    scan->state = state;
    if (scan->restart) {
        scan->state = SCAN_CUT_OFF;
        scan->at = scan->restart;
        scan->lines = scan->restart_lines;
        scan->indent = scan->restart_indent;
    }
}

void value_scan_give_up(value_scan *scan) {
    break_off(scan, SCAN_BROKEN);
}

static void open_bracket(value_scan *scan, char bracket) {
    if (scan->depth + scan->in_array >= MAX_NESTING)
        scan->is_too_deep = true;
    if (scan->depth < MAX_NESTING)
        scan->closers[scan->depth] = bracket == '{' ? '}' : ']';
    scan->depth++;
}

static void close_bracket(value_scan *scan, char bracket) {
    scan->depth--;
    if (scan->depth < MAX_NESTING && scan->closers[scan->depth] != bracket)
        break_off(scan, SCAN_BROKEN);
    else if (scan->depth == 0)
        scan->state = SCAN_CLOSED;
}

static void pass_line_end(value_scan *scan, slice text) {
    size_t before = scan->at - 1;
    while (before > 0 && (text.start[before - 1] == ' ' || text.start[before - 1] == '\t'))
        before--;
    if (before > 0 && text.start[before - 1] != '\n')
        scan->last = text.start[before - 1];
    scan->lines++;
    scan->indent = 0;
    scan->state = SCAN_AT_LINE_START;
}

/* Each of the four steps returns false if it needs more text. */

static bool scan_between_strings(value_scan *scan, slice text) {
    const char *at = text.start + scan->at;
    while (!stops_between((unsigned char)*at))
        at++;
    scan->at = (size_t)(at - text.start);
    if (at == text.end || (*at == '/' && at + 1 == text.end))
        return false;
    scan->at++;
    if (*at == '"') {
        scan->state = SCAN_IN_STRING;
    } else if (*at == '{' || *at == '[') {
        open_bracket(scan, *at);
    } else if (*at == '}' || *at == ']') {
        close_bracket(scan, *at);
    } else {
        scan->is_plain = false;
        if (*at == '\n')
            pass_line_end(scan, text);
        else if ((*at == '#' || (*at == '/' && at[1] == '/')) && scan->lines > 0)
            scan->state = SCAN_IN_COMMENT; /* its quotes and brackets must not count */
    }
    return true;
}

static bool scan_in_string(value_scan *scan, slice text) {
    const char *at = text.start + scan->at;
    while (!stops_in_string((unsigned char)*at))
        at++;
    scan->at = (size_t)(at - text.start);
    if (at == text.end || (*at == '\\' && at + 1 == text.end))
        return false;
    if (*at == '\n') {
        break_off(scan, SCAN_BROKEN);
    } else if (*at == '"') {
        scan->at++;
        scan->state = scan->depth > 0 ? SCAN_BETWEEN_STRINGS : SCAN_CLOSED;
    } else {
        scan->at += *at == '\\' && at[1] != '\n' ? 2 : 1;
        scan->is_plain = false;
    }
    return true;
}

static bool scan_in_comment(value_scan *scan, slice text) {
    const char *end = memchr(text.start + scan->at, '\n', slice_length(text) - scan->at);
    scan->at = (size_t)((end ? end : text.end) - text.start);
    if (end)
        scan->state = SCAN_BETWEEN_STRINGS;
    return end != NULL;
}

/* A line that starts with a brace, no further right than the value did, may be the next record. */
static void meet_brace_at_margin(value_scan *scan) {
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

static bool scan_at_line_start(value_scan *scan, slice text) {
    for (; text.start[scan->at] == ' ' || text.start[scan->at] == '\t'; scan->at++)
        scan->indent++;
    if (scan->at == slice_length(text))
        return false;
    scan->state = SCAN_BETWEEN_STRINGS;
    if (text.start[scan->at] == '{' && scan->indent <= scan->column)
        meet_brace_at_margin(scan);
    return true;
}

void value_scan_continue(value_scan *scan, slice text) {
    for (bool goes_on = true; goes_on;) {
        switch (scan->state) {
        case SCAN_BETWEEN_STRINGS:
            goes_on = scan_between_strings(scan, text);
            break;
        case SCAN_IN_STRING:
            goes_on = scan_in_string(scan, text);
            break;
        case SCAN_IN_COMMENT:
            goes_on = scan_in_comment(scan, text);
            break;
        case SCAN_AT_LINE_START:
            goes_on = scan_at_line_start(scan, text);
            break;
        default:
            goes_on = false;
        }
    }
}
