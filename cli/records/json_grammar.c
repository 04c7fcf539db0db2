#include "records/json_grammar.h"

#include <limits.h>

#include "collide.h"
#include "records/json_scan.h"

enum {
    LONGEST_NUMBER = 63 /* cJSON reads no more */
};

typedef struct checker {
    slice text;
    json_scan scan;
    json_token next; /* the scan has passed it */
    arena *memory;
    slice *id;
    problem *why;
} checker;

static PRINTF_LIKE(2, 3) bool refuse(const checker *c, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    problem_vset(c->why, format, arguments);
    va_end(arguments);
    c->why->lines_down = c->scan.lines;
    return false;
}

static void advance(checker *c) {
    c->next = json_scan_token(&c->scan, c->text);
}

static inline bool is_at(const checker *c, const char *wanted) {
    return slice_starts_with((slice){c->next.text.start, c->text.end}, wanted);
}

static inline bool take(checker *c, const char *wanted) {
    bool is_there = c->next.kind == TOKEN_PUNCTUATION && *c->next.text.start == *wanted;
    if (is_there)
        advance(c);
    return is_there;
}

/* What a message quotes: up to the next punctuation or blank, and at least one character. */
static slice next_word(const checker *c) {
    slice text = {c->next.text.start, c->next.text.start + 1};
    while (text.end < c->text.end && !is_blank(*text.end) && !strchr(",:{}[]\"", *text.end))
        text.end++;
    return text;
}

static bool refuse_unexpected(const checker *c, const char *wanted) {
    if (c->next.kind == TOKEN_END)
        return refuse(c, "the JSON is cut off: expected %s", wanted);
    if (is_at(c, "#") || is_at(c, "//") || is_at(c, "/*"))
        return refuse(c, NO_COMMENTS);
    if (is_at(c, "'"))
        return refuse(c, "JSON needs double quotes, found single ones");
    if (is_at(c, "\xE2\x80\x9C") || is_at(c, "\xE2\x80\x9D"))
        return refuse(c, "JSON needs straight quotes, found curly ones");
    if (is_at(c, "\xC2\xA0"))
        return refuse(c, "expected %s, found a no-break space", wanted);
    return refuse(c, "expected %s, found %s", wanted, excerpt_of(next_word(c)).text);
}

/* The code of the \uXXXX at `at`, or -1. */
static long escaped_code(const char *at, const char *end) {
    if (end - at < 6 || at[0] != '\\' || at[1] != 'u')
        return -1;
    long code = 0;
    for (int i = 2; i < 6; i++) {
        int letter = at[i] | 0x20;
        if (!is_digit(at[i]) && (letter < 'a' || letter > 'f'))
            return -1;
        code = code * 16 + (is_digit(at[i]) ? at[i] - '0' : letter - 'a' + 10);
    }
    return code;
}

/* Moves `rest` past the escape that it starts with. */
static bool check_escape(const checker *c, slice *rest) {
    const char *at = rest->start, *end = rest->end;
    if (at + 1 == end)
        return refuse(c, "the JSON is cut off inside a string");
    if (at[1] != '\0' && strchr("\"\\/bfnrt", at[1])) {
        rest->start += 2;
        return true;
    }
    long code = escaped_code(at, end);
    if (code < 0)
        return refuse(c, "bad escape %s in a string; write a backslash as \\\\",
                      excerpt_of((slice){at, at + 2}).text);
    if (code == 0)
        return refuse(c, "\\u0000 is not allowed in a string");
    bool is_pair = code >> 10 == 0xD800 >> 10 && escaped_code(at + 6, end) / 1024 == 0xDC00 >> 10;
    if (!is_pair && code >= 0xD800 && code <= 0xDFFF)
        return refuse(c, "bad escape %.6s in a string: it is half of a surrogate pair", at);
    rest->start += is_pair ? 12 : 6;
    return true;
}

static bool check_string(checker *c) {
    bool is_closed = c->next.kind == TOKEN_STRING;
    slice rest = {c->next.text.start + 1, c->text.end};
    while (!c->scan.is_plain && rest.start < c->next.text.end) {
        unsigned char byte = (unsigned char)*rest.start;
        size_t length = byte < 0x80 ? 1 : utf8_length(rest);
        if (length == 0)
            return refuse(c, "invalid UTF-8 (byte 0x%02X); save the file as UTF-8", byte);
        if (byte < ' ' && byte != '\t')
            return refuse(c, "a string holds the control character 0x%02X", byte);
        if (byte != '\\')
            rest.start += length;
        else if (!check_escape(c, &rest))
            return false;
    }
    if (!is_closed)
        return refuse(c, "the string is cut off: its line has no closing quote");
    advance(c);
    return true;
}

/* cJSON also takes 01.5, -.5 and 1., which must not be printed again that way. */
static bool is_strict_number(slice text) {
    const char *first = text.start + (*text.start == '-'),
               *point = memchr(first, '.', (size_t)(text.end - first));
    return is_digit(*first) && !(*first == '0' && first + 1 < text.end && is_digit(first[1])) &&
           !(point && (point + 1 == text.end || !is_digit(point[1])));
}

static bool refuse_word(const checker *c, slice text) {
    slice unsigned_text = {text.start + (is_at(c, "-") || is_at(c, "+")), text.end};
    if (slice_is_name(unsigned_text, "nan") || slice_is_name(unsigned_text, "infinity") ||
        slice_is_name(unsigned_text, "inf"))
        return refuse(c, "%s is not allowed: a number must be finite", excerpt_of(text).text);
    if (is_digit(*text.start) || is_at(c, "-") || is_at(c, "+") || is_at(c, "."))
        return refuse(c, "%s is not a JSON number", excerpt_of(text).text);
    return refuse_unexpected(c, "a value");
}

static bool check_scalar(checker *c, cJSON *node) {
    slice text = c->next.text;
    if (c->next.kind != TOKEN_SCALAR)
        return refuse_word(c, next_word(c));
    if (slice_length(text) > LONGEST_NUMBER)
        return refuse(c, "a number of more than %d characters must be in quotes", LONGEST_NUMBER);
    if (node && node->type == cJSON_Number && json_needs_spelling(node) && is_strict_number(text))
        node->valuestring = arena_text(c->memory, text.start, slice_length(text));
    advance(c);
    return true;
}

/* After an item. Sets *has_more if another follows. */
static inline bool check_separator(checker *c, const char *closer, bool *has_more) {
    size_t comma_line = c->scan.lines;
    *has_more = !take(c, closer);
    if (*has_more && !take(c, ","))
        return refuse_unexpected(c, *closer == '}' ? "a comma or }" : "a comma or ]");
    if (!*has_more || !take(c, closer))
        return true;
    c->scan.lines = comma_line;
    return refuse(c, "a trailing comma before %s is not allowed in JSON", closer);
}

static bool check_value(checker *c, cJSON *node, bool holds_points);

static bool check_list(checker *c, cJSON *item, bool holds_points) {
    bool has_more = !take(c, "]");
    size_t most = is_at(c, "[") || is_at(c, "{") ? COLLIDE_MAX_VERTICES : 2 * COLLIDE_MAX_VERTICES;
    for (size_t index = 0; has_more; index++, item = item ? item->next : NULL) {
        if (holds_points && index == most)
            return refuse(c, TOO_MANY_VERTICES);
        if (!check_value(c, item, false))
            return problem_in_item(c->why, index);
        if (!check_separator(c, "]", &has_more))
            return false;
    }
    return true;
}

static bool check_member(checker *c, cJSON *member) {
    if (!is_at(c, "\""))
        return refuse_unexpected(c, "a key in double quotes");
    slice key = {c->next.text.start + 1, c->next.text.end - 1};
    bool is_outermost = c->scan.depth == 1;
    if (!check_string(c))
        return false;
    bool is_sound = take(c, ":") || refuse_unexpected(c, "a colon after the key");
    const char *value = c->next.text.start;
    if (!is_sound || !check_value(c, member, slice_is_name(key, "points")))
        return problem_in_key(c->why, excerpt_of(key).text);
    if (is_outermost && !c->id->start && c->next.kind != TOKEN_END && slice_is_name(key, "id"))
        *c->id = (slice){value, c->next.text.start};
    return true;
}

static bool check_object(checker *c, cJSON *member) {
    for (bool has_more = !take(c, "}"); has_more; member = member ? member->next : NULL)
        if (!check_member(c, member) || !check_separator(c, "}", &has_more))
            return false;
    return true;
}

static bool check_value(checker *c, cJSON *node, bool holds_points) {
    if (c->next.kind == TOKEN_END)
        return refuse_unexpected(c, "a value");
    if (c->scan.is_too_deep)
        return refuse(c, TOO_DEEP);
    if (node)
        node->valueint = c->scan.lines < INT_MAX ? (int)c->scan.lines : INT_MAX;
    cJSON *first = node ? node->child : NULL;
    if (take(c, "{"))
        return check_object(c, first);
    if (take(c, "["))
        return check_list(c, first, holds_points);
    return is_at(c, "\"") ? check_string(c) : check_scalar(c, node);
}

bool json_grammar_check(slice text, cJSON *tree, arena *memory, slice *id, problem *why) {
    *id = (slice){NULL, NULL};
    checker c = {.text = {text.start, slice_trim(text).end}, .memory = memory, .id = id, .why = why};
    json_scan_start(&c.scan, 0, false);
    advance(&c);
    return check_value(&c, tree, false) &&
           (c.next.kind == TOKEN_END || refuse_unexpected(&c, "nothing after the value"));
}
