#include "base/text.h"

#include <limits.h>
#include <strings.h>

static char lower_case(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c | 0x20 : c);
}

bool slices_equal(slice a, slice b) {
    return slice_length(a) == slice_length(b) &&
           (a.start == a.end || !memcmp(a.start, b.start, slice_length(a)));
}

bool slice_has_any(slice text, const char *marks) {
    while (*marks && !memchr(text.start, *marks, slice_length(text)))
        marks++;
    return *marks != '\0';
}

size_t count_line_ends(slice text) {
    size_t count = 0;
    for (const char *at = text.start; (at = memchr(at, '\n', (size_t)(text.end - at))); at++)
        count++;
    for (const char *at = text.start; (at = memchr(at, '\r', (size_t)(text.end - at))); at++)
        count += at + 1 == text.end || at[1] != '\n';
    return count;
}

bool slice_is_name(slice text, const char *name) {
    text = slice_trim(text);
    while (is_blank(*name))
        name++;
    for (; text.start < text.end && *name && lower_case(*text.start) == lower_case(*name); name++)
        text.start++;
    while (is_blank(*name))
        name++;
    return text.start == text.end && !*name;
}

bool names_include(text_list names, const char *name) {
    for (size_t i = 0; i < names.count; i++)
        if (names_equal(names.items[i], name))
            return true;
    return false;
}

int place_among(slice text, const char *list) {
    text = slice_trim(text);
    for (int index = 0; *list; index++) {
        size_t length = strcspn(list, " ");
        if (length == slice_length(text) && (length == 0 || strncasecmp(list, text.start, length) == 0))
            return index;
        list += length + (list[length] == ' ');
    }
    return -1;
}

slice slice_cut(slice *text, char mark) {
    const char *found = memchr(text->start, mark, slice_length(*text));
    slice before = {text->start, found ? found : text->end};
    text->start = found ? found + 1 : text->end;
    return before;
}

slice slice_take_letters(slice *text) {
    *text = slice_trim_start(*text);
    const char *start = text->start;
    while (text->start < text->end && is_letter(*text->start))
        text->start++;
    return (slice){start, text->start};
}

bool slice_take_name(slice *text, const char *name) {
    slice rest = *text, letters = slice_take_letters(&rest);
    bool is_there = slice_length(letters) == strlen(name) && slice_is_name(letters, name);
    *text = is_there ? rest : *text;
    return is_there;
}

/* Gathers the letters in registers: reading a word back just after writing its bytes singly stalls. */
word word_of(slice text) {
    word name = {{0}};
    text = slice_trim(text);
    if (slice_length(text) >= sizeof name.text)
        return name;
    swar low = 0, high = 0;
    while (text.end > text.start) {
        high = high << 8 | low >> 56;
        low = low << 8 | (unsigned char)lower_case(*--text.end);
    }
    swar_store(name.text, low);
    swar_store(name.text + LANE_COUNT, high);
    return name;
}

static unsigned smaller(unsigned a, unsigned b) {
    return a < b ? a : b;
}

/* The optimal string alignment distance. */
static unsigned edits_between(const char *a, const char *b) {
    unsigned rows = (unsigned)strlen(a), columns = (unsigned)strlen(b),
             edits[sizeof(word)][sizeof(word)] = {{0}};
    for (unsigned i = 0; i <= rows; i++) {
        for (unsigned j = 0; j <= columns; j++) {
            edits[i][j] = i == 0 || j == 0 ? i + j
                                           : smaller(smaller(edits[i - 1][j], edits[i][j - 1]) + 1,
                                                     edits[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                edits[i][j] = smaller(edits[i][j], edits[i - 2][j - 2] + 1);
        }
    }
    return edits[rows][columns];
}

static word start_of(slice name) {
    name = slice_trim(name);
    if (slice_length(name) >= sizeof(word))
        name.end = name.start + sizeof(word) - 1;
    return word_of(name);
}

suggestion suggestion_for(slice typed) {
    return (suggestion){start_of(typed), NULL, UINT_MAX};
}

void suggestion_offer(suggestion *search, const char *candidate) {
    word known = start_of(slice_of(candidate));
    unsigned edits = edits_between(search->typed.text, known.text);

    /* "rectangle" and "circ" are nearer to their types than a count of letters says. */
    size_t shared = smaller((unsigned)strlen(known.text), (unsigned)strlen(search->typed.text));
    if (shared >= 4 && memcmp(known.text, search->typed.text, shared) == 0)
        edits = smaller(edits, 1);
    if (edits < search->edits) {
        search->edits = edits;
        search->name = candidate;
    }
}

const char *suggestion_likely(const suggestion *search) {
    return search->edits <= (strlen(search->typed.text) + 1) / 4 ? search->name : NULL;
}

size_t utf8_length(slice text) {
    static const unsigned long smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    if (text.start == text.end)
        return 0;
    unsigned lead = (unsigned char)text.start[0];
    if (lead < 0x80)
        return 1;
    size_t length = 2 + (size_t)(lead >= 0xE0) + (size_t)(lead >= 0xF0);
    if (lead < 0xC0 || lead > 0xF7 || length > slice_length(text))
        return 0;
    unsigned long code = lead & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text.start[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | ((unsigned char)text.start[i] & 0x3FU);
    }
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < smallest[length] || code > 0x10FFFF || is_surrogate ? 0 : length;
}

bool utf8_is_valid(slice text) {
    while (text.start < text.end) {
        size_t length = *text.start & 0x80 ? utf8_length(text) : 1;
        if (length == 0)
            return false;
        text.start += length;
    }
    return true;
}

size_t show_character(slice *text, char *shown) {
    static const char digits[] = "0123456789ABCDEF";
    size_t length = utf8_length(*text);
    if (length > 0 && !starts_with_invisible(text->start)) {
        memcpy(shown, text->start, length);
        text->start += length;
        return length;
    }
    unsigned char byte = (unsigned char)*text->start++;
    const char escape[] = {'\\', 'x', digits[byte >> 4], digits[byte & 15]};
    memcpy(shown, escape, sizeof escape);
    return sizeof escape;
}

excerpt excerpt_of(slice text) {
    excerpt shown = {{0}};
    size_t used = 0;
    while (text.start < text.end && used < sizeof shown.text - sizeof "\\xFF...")
        used += show_character(&text, shown.text + used);
    if (text.start < text.end)
        memcpy(shown.text + used, "...", sizeof "...");
    return shown;
}

excerpt excerpt_of_string(const char *text) {
    return excerpt_of(slice_of(text));
}
