#include "base/message_kinds.h"

#include <stdlib.h>

enum {
    MOST_OF_A_KIND = 20,
    MOST_KINDS = 64, /* any further ones count as the last */
    KEPT_BYTES = 200,
};

typedef struct message_kind {
    char pattern[KEPT_BYTES];
    char example[KEPT_BYTES]; /* the first that was not printed */
    size_t count;
} message_kind;

static message_kind *kinds; /* most runs have no message, and start sooner without this table */
static size_t kind_count;

static const char *after_quotation(const char *at, const char *end) {
    for (at++; at < end && *at != '"'; at++)
        at += *at == '\\' && at + 1 < end;
    return at + (at < end);
}

static void find_pattern(slice message, char *pattern) {
    size_t used = 0;
    while (message.start < message.end && used < KEPT_BYTES - 1 && !slice_starts_with(message, ", found ")) {
        char c = *message.start;
        message.start = c == '"' ? after_quotation(message.start, message.end) : message.start + 1;
        if (is_letter(c))
            pattern[used++] = c;
    }
    pattern[used] = '\0';
}

bool message_is_wanted(slice message) {
    char pattern[KEPT_BYTES];
    find_pattern(message, pattern);
    if (!kinds)
        kinds = calloc(MOST_KINDS, sizeof *kinds);
    if (!kinds)
        return true;
    size_t i = 0;
    while (i < kind_count && i < MOST_KINDS - 1 && strcmp(kinds[i].pattern, pattern) != 0)
        i++;
    if (i == kind_count)
        memcpy(kinds[kind_count++].pattern, pattern, strlen(pattern) + 1);
    if (++kinds[i].count == MOST_OF_A_KIND + 1)
        copy_shortened(kinds[i].example, sizeof kinds[i].example, message);
    return kinds[i].count <= MOST_OF_A_KIND;
}

void message_kinds_write(buffer *out) {
    for (size_t i = 0; i < kind_count; i++)
        if (kinds[i].count > MOST_OF_A_KIND)
            buffer_printf(
                out, "collide: %zu more %s not shown, such as: %s\n", kinds[i].count - MOST_OF_A_KIND,
                kinds[i].count == MOST_OF_A_KIND + 1 ? "message of one kind is" : "messages of one kind are",
                kinds[i].example);
}
