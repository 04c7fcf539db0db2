/* Stretches of text, and names as people type them: in any letter case, padded, or misspelt. */
#ifndef CLI_BASE_TEXT_H
#define CLI_BASE_TEXT_H

#include <stdbool.h>

#include "base/swar.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define NAME_THE_ENCODING "; save the file as UTF-8, or name its encoding with --encoding"

/* Not owned, and not ended by a NUL. */
typedef struct slice {
    const char *start, *end;
} slice;

typedef struct text_list {
    const char **items;
    size_t count;
} text_list;

static inline slice slice_of(const char *text) {
    return (slice){text, text + strlen(text)};
}

static inline slice slice_of_bytes(const void *bytes, size_t count) {
    return (slice){bytes, (const char *)bytes + count};
}

static inline size_t slice_length(slice text) {
    return (size_t)(text.end - text.start);
}

static inline bool is_blank(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool is_letter(char c) {
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

static inline slice slice_trim_start(slice text) {
    while (text.start < text.end && is_blank(*text.start))
        text.start++;
    return text;
}

static inline slice slice_trim(slice text) {
    text = slice_trim_start(text);
    while (text.start < text.end && is_blank(text.end[-1]))
        text.end--;
    return text;
}

static inline bool slice_starts_with(slice text, const char *prefix) {
    return slice_length(text) >= strlen(prefix) && memcmp(text.start, prefix, strlen(prefix)) == 0;
}

static inline bool slice_is(slice text, const char *wanted) {
    return slice_length(text) == strlen(wanted) && slice_starts_with(text, wanted);
}

static inline bool slice_starts_json(slice text) {
    return slice_starts_with(text, "{") || slice_starts_with(text, "[");
}

bool slices_equal(slice a, slice b);
bool slice_has_any(slice text, const char *marks);

/* Each is LF, CRLF or CR. */
size_t count_line_ends(slice text);

/* Whether two names are the same but for letter case and padding. */
bool slice_is_name(slice text, const char *name);

static inline bool names_equal(const char *a, const char *b) {
    return ((*a | 0x20) == (*b | 0x20) || is_blank(*a) || is_blank(*b)) && slice_is_name(slice_of(a), b);
}

bool names_include(text_list names, const char *name);

/* Which of the names in `list`, with blanks between them, it is; or -1. */
int place_among(slice text, const char *list);

static inline bool is_among(const char *name, const char *list) {
    return place_among(slice_of(name), list) >= 0;
}

/* Cuts off the text before the next `mark`, and the mark with it. */
slice slice_cut(slice *text, char mark);

/* These three pass blanks, and then take something off the text if it is there. */
slice slice_take_letters(slice *text);
bool slice_take_name(slice *text, const char *name);

static inline bool slice_take_mark(slice *text, char mark) {
    *text = slice_trim_start(*text);
    bool is_there = text->start < text->end && *text->start == mark;
    text->start += is_there;
    return is_there;
}

/* A short name, trimmed, in lower case and filled up with NULs, so that comparing two takes no loop. */
typedef struct word {
    char text[16];
} word;

/* The empty word if the text is too long to be one. */
word word_of(slice text);

/* The same for a whole string. Most keys are a word as they stand. */
static inline word word_of_key(const char *key) {
    swar letters = 0;
    unsigned length = 0;
    for (; length < LANE_COUNT && (key[length] >= '_' || is_digit(key[length])); length++)
        letters |= (swar)(unsigned char)key[length] << 8 * length;
    if (key[length] != '\0')
        return word_of(slice_of(key));
    word name = {{0}};
    swar_store(name.text, letters);
    return name;
}

static inline bool words_equal(const word *a, const word *b) {
    return memcmp(a->text, b->text, sizeof a->text) == 0;
}

/* Finds the known name nearest to a typed one: start with suggestion_for, then offer each candidate.
 * A name that is too long for a word counts by its start. */
typedef struct suggestion {
    word typed;
    const char *name;
    unsigned edits; /* letters added, dropped, changed or swapped */
} suggestion;

suggestion suggestion_for(slice typed);
void suggestion_offer(suggestion *search, const char *candidate);

/* The best candidate if it is near enough to be what was meant, else NULL. */
const char *suggestion_likely(const suggestion *search);

/* Whether text starts with a control character or a no-break space. */
static inline bool starts_with_invisible(const char *text) {
    unsigned char first = (unsigned char)text[0];
    return first < ' ' || first == 0x7F || (first == 0xC2 && (unsigned char)text[1] <= 0xA0);
}

/* The length of the valid UTF-8 character that `text` starts with, or 0. */
size_t utf8_length(slice text);
bool utf8_is_valid(slice text);

/* Copies the first character of `text`, or \xNN for a control character's or a stray byte, and passes it.
 * Returns the number of bytes written, which is at most 4. */
size_t show_character(slice *text, char *shown);

/* Input made safe to show in a message: cut short, with control characters and stray bytes escaped. */
typedef struct excerpt {
    char text[64];
} excerpt;

excerpt excerpt_of(slice text);
excerpt excerpt_of_string(const char *text);

/* Of a slice or a string. It lasts to the end of the statement. */
#define SHOWN(input) _Generic((input), slice : excerpt_of, default : excerpt_of_string)(input).text

#endif
