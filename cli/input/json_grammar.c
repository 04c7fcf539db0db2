#include "input/json_grammar.h"

#include <limits.h>
#include <strings.h>

#include "base/decimal.h"
#include "collide.h"
#include "input/records.h"

enum {
    LONGEST_NUMBER = 63 /* cJSON reads no more */
};

typedef struct cursor {
    slice rest;
    size_t lines;
    unsigned depth;
    arena *memory;
    slice *id;
    problem *why;
} cursor;

static PRINTF_LIKE(2, 3) bool refuse(const cursor *c, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    problem_vset(c->why, format, arguments);
    va_end(arguments);
    c->why->lines_down = c->lines;
    return false;
}

static bool is_at(const cursor *c, char wanted) {
    return c->rest.start < c->rest.end && *c->rest.start == wanted;
}

static void skip_blanks(cursor *c) {
    for (; c->rest.start < c->rest.end && is_blank(*c->rest.start); c->rest.start++)
        c->lines += *c->rest.start == '\n';
}

static bool take(cursor *c, char wanted) {
    skip_blanks(c);
    bool is_there = is_at(c, wanted);
    c->rest.start += is_there;
    return is_there;
}

/* Up to the next punctuation or blank, and at least one character. */
static slice next_word(const cursor *c) {
    slice text = {c->rest.start, c->rest.start + 1};
    while (text.end < c->rest.end && !is_blank(*text.end) && !strchr(",:{}[]\"", *text.end))
        text.end++;
    return text;
}

static bool refuse_unexpected(const cursor *c, const char *wanted) {
    if (c->rest.start == c->rest.end)
        return refuse(c, "the JSON is cut off: expected %s", wanted);
    if (is_at(c, '#') || slice_starts_with(c->rest, "//") || slice_starts_with(c->rest, "/*"))
        return refuse(c, "a comment is not allowed in JSON");
    if (is_at(c, '\''))
        return refuse(c, "JSON needs double quotes, found single ones");
    if (slice_starts_with(c->rest, "\xE2\x80\x9C") || slice_starts_with(c->rest, "\xE2\x80\x9D"))
        return refuse(c, "JSON needs straight quotes, found curly ones");
    if (slice_starts_with(c->rest, "\xC2\xA0"))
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

static bool check_escape(cursor *c) {
    const char *at = c->rest.start, *end = c->rest.end;
    if (at + 1 == end)
        return refuse(c, "the JSON is cut off inside a string");
    if (at[1] != '\0' && strchr("\"\\/bfnrt", at[1])) {
        c->rest.start += 2;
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
    c->rest.start += is_pair ? 12 : 6;
    return true;
}

static bool check_string(cursor *c) {
    for (c->rest.start++; !is_at(c, '"');) {
        if (c->rest.start == c->rest.end || is_at(c, '\n'))
            return refuse(c, "the string is cut off: its line has no closing quote");
        unsigned char byte = (unsigned char)*c->rest.start;
        size_t length = byte < 0x80 ? 1 : utf8_length(c->rest);
        if (length == 0)
            return refuse(c, "invalid UTF-8 (byte 0x%02X); save the file as UTF-8", byte);
        if (byte < ' ' && byte != '\t')
            return refuse(c, "a string holds the control character 0x%02X", byte);
        if (byte != '\\')
            c->rest.start += length;
        else if (!check_escape(c))
            return false;
    }
    c->rest.start++;
    return true;
}

static bool word_is(slice text, const char *name) {
    return slice_length(text) == strlen(name) && strncasecmp(text.start, name, strlen(name)) == 0;
}

/* cJSON also takes 01.5, -.5 and 1., which must not be printed again that way. */
static bool is_strict_number(slice text) {
    const char *first = text.start + (*text.start == '-'),
               *point = memchr(first, '.', (size_t)(text.end - first));
    return is_digit(*first) && !(*first == '0' && first + 1 < text.end && is_digit(first[1])) &&
           !(point && (point + 1 == text.end || !is_digit(point[1])));
}

static bool refuse_word(const cursor *c, slice text) {
    slice unsigned_text = {text.start + (is_at(c, '-') || is_at(c, '+')), text.end};
    if (word_is(unsigned_text, "nan") || word_is(unsigned_text, "infinity") || word_is(unsigned_text, "inf"))
        return refuse(c, "%s is not allowed: a number must be finite", excerpt_of(text).text);
    if (is_digit(*text.start) || is_at(c, '-') || is_at(c, '+') || is_at(c, '.'))
        return refuse(c, "%s is not a JSON number", excerpt_of(text).text);
    return refuse_unexpected(c, "a value");
}

static bool check_scalar(cursor *c, cJSON *node) {
    static const char *const literals[] = {"true", "false", "null"};
    double number = 0;
    slice text = {c->rest.start,
                  is_digit(*c->rest.start) || is_at(c, '-') ? decimal_scan(c->rest, &number) : NULL};
    for (size_t i = 0; !text.end && i < COUNT_OF(literals); i++)
        if (slice_starts_with(c->rest, literals[i]))
            text.end = text.start + strlen(literals[i]);
    if (!text.end || (text.end < c->rest.end && (is_letter(*text.end) || *text.end == '.')))
        return refuse_word(c, next_word(c));
    if (slice_length(text) > LONGEST_NUMBER)
        return refuse(c, "a number of more than %d characters must be in quotes", LONGEST_NUMBER);
    if (node && node->type == cJSON_Number && json_needs_spelling(node) && is_strict_number(text))
        node->valuestring = arena_text(c->memory, text.start, slice_length(text));
    c->rest.start = text.end;
    return true;
}

/* After an item. Sets *has_more if another follows. */
static bool check_separator(cursor *c, char closer, bool *has_more) {
    *has_more = !take(c, closer);
    if (!*has_more)
        return true;
    if (!take(c, ','))
        return refuse_unexpected(c, closer == '}' ? "a comma or }" : "a comma or ]");
    cursor after = *c;
    return !take(&after, closer) || refuse(c, "a trailing comma before %c is not allowed in JSON", closer);
}

static bool check_value(cursor *c, cJSON *node, bool holds_points);

static bool check_list(cursor *c, cJSON *item, bool holds_points) {
    bool has_more = !take(c, ']');
    size_t most = is_at(c, '[') || is_at(c, '{') ? COLLIDE_MAX_VERTICES : 2 * COLLIDE_MAX_VERTICES;
    for (size_t index = 0; has_more; index++, item = item ? item->next : NULL) {
        if (holds_points && index == most)
            return refuse(c, TOO_MANY_VERTICES);
        if (!check_value(c, item, false))
            return problem_in_item(c->why, index);
        if (!check_separator(c, ']', &has_more))
            return false;
    }
    return true;
}

static bool check_member(cursor *c, cJSON *member) {
    skip_blanks(c);
    slice key = c->rest;
    if (!is_at(c, '"'))
        return refuse_unexpected(c, "a key in double quotes");
    if (!check_string(c))
        return false;
    key = (slice){key.start + 1, c->rest.start - 1};
    bool is_sound = take(c, ':') || refuse_unexpected(c, "a colon after the key");
    slice value = c->rest;
    if (!is_sound || !check_value(c, member, word_is(key, "points")))
        return problem_in_key(c->why, excerpt_of(key).text);
    if (c->depth == 1 && !c->id->start && c->rest.start < c->rest.end && word_is(slice_trim(key), "id"))
        *c->id = (slice){value.start, c->rest.start};
    return true;
}

static bool check_object(cursor *c, cJSON *member) {
    for (bool has_more = !take(c, '}'); has_more; member = member ? member->next : NULL)
        if (!check_member(c, member) || !check_separator(c, '}', &has_more))
            return false;
    return true;
}

static bool check_value(cursor *c, cJSON *node, bool holds_points) {
    skip_blanks(c);
    if (c->rest.start == c->rest.end)
        return refuse_unexpected(c, "a value");
    if (node)
        node->valueint = c->lines < INT_MAX ? (int)c->lines : INT_MAX;
    if (is_at(c, '"'))
        return check_string(c);
    if (!is_at(c, '{') && !is_at(c, '['))
        return check_scalar(c, node);
    if (c->depth == MAX_NESTING)
        return refuse(c, TOO_DEEP);
    cJSON *first = node ? node->child : NULL;
    c->depth++;
    bool is_sound = *c->rest.start++ == '{' ? check_object(c, first) : check_list(c, first, holds_points);
    c->depth--;
    return is_sound;
}

bool json_grammar_check(slice text, cJSON *tree, arena *memory, slice *id, problem *why) {
    *id = (slice){NULL, NULL};
    cursor c = {.rest = {text.start, slice_trim(text).end}, .memory = memory, .id = id, .why = why};
    if (!check_value(&c, tree, false))
        return false;
    skip_blanks(&c);
    return c.rest.start == c.rest.end || refuse_unexpected(&c, "nothing after the value");
}
