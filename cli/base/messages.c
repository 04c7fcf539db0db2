#include "base/messages.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/console.h"

bool problem_vset(problem *why, const char *format, va_list arguments) {
    vsnprintf(why->cause, sizeof why->cause, format, arguments);
    why->field[0] = '\0';
    why->lines_down = 0;
    why->was_reported = false;
    return false;
}

bool problem_set(problem *why, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    problem_vset(why, format, arguments);
    va_end(arguments);
    return false;
}

bool problem_set_status(problem *why, collide_status status) {
    return problem_set(why, "%s", collide_status_text(status));
}

/* A path that is too long keeps its outer end. */
static bool prepend(problem *why, const char *step) {
    char joined[2 * sizeof why->field];
    bool needs_dot = why->field[0] != '\0' && why->field[0] != '[';
    snprintf(joined, sizeof joined, "%s%s%s", step, needs_dot ? "." : "", why->field);
    copy_shortened(why->field, sizeof why->field, slice_of(joined));
    return false;
}

bool problem_in_key(problem *why, const char *key) {
    return key[0] != '\0' && prepend(why, excerpt_of(slice_of(key)).text);
}

bool problem_in_item(problem *why, size_t index) {
    char step[32];
    snprintf(step, sizeof step, "[%zu]", index);
    return prepend(why, step);
}

void problem_write(buffer *out, const problem *why) {
    buffer_printf(out, "%s%s%s", why->field, why->field[0] ? ": " : "", why->cause);
}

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

static bool message_is_wanted(slice message) {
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

static void message_kinds_write(buffer *out) {
    for (size_t i = 0; i < kind_count; i++)
        if (kinds[i].count > MOST_OF_A_KIND)
            buffer_printf(
                out, "collide: %zu more %s not shown, such as: %s\n", kinds[i].count - MOST_OF_A_KIND,
                kinds[i].count == MOST_OF_A_KIND + 1 ? "message of one kind is" : "messages of one kind are",
                kinds[i].example);
}

/* In `messages`, each is a topic (the empty word for none), its place and its text, each with a NUL. */
static const word no_topic;

static bool word_set_has(const word_set *set, const word *wanted) {
    return word_is_among(set->words, set->count, wanted);
}

static bool word_set_add(word_set *set, const word *added) {
    if (set->count == COUNT_OF(set->words))
        return false;
    set->words[set->count++] = *added;
    return true;
}

void place_write(buffer *out, place where) {
    if (where.file && where.line)
        buffer_printf(out, "%s:%zu: ", where.file, where.line);
    else if (where.file)
        buffer_printf(out, "%s: ", where.file);
}

static void begin_message(report *log, place where, const word *topic) {
    buffer_add(&log->messages, topic->text, sizeof topic->text);
    place_write(&log->messages, where);
    buffer_add_char(&log->messages, '\0');
}

static void end_message(report *log) {
    buffer_add_char(&log->messages, '\0');
}

void report_error(report *log, place where, const char *format, ...) {
    begin_message(log, where, &no_topic);
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&log->messages, format, arguments);
    va_end(arguments);
    end_message(log);
    log->errors++;
}

void report_problem(report *log, place where, const problem *why) {
    if (where.line)
        where.line += why->lines_down;
    begin_message(log, where, &no_topic);
    problem_write(&log->messages, why);
    end_message(log);
    log->errors++;
}

PRINTF_LIKE(4, 0)
static void add_warning(report *log, place where, const word *topic, const char *format, va_list arguments) {
    begin_message(log, where, topic);
    buffer_add_text(&log->messages, "warning: ");
    buffer_vprintf(&log->messages, format, arguments);
    end_message(log);
}

void report_warning(report *log, place where, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_warning(log, where, &no_topic, format, arguments);
    va_end(arguments);
}

void report_warning_once(report *log, place where, const char *topic, const char *format, ...) {
    word name = word_of(slice_of(topic));
    if (!report_is_new_topic(log, &name))
        return;
    va_list arguments;
    va_start(arguments, format);
    add_warning(log, where, &name, format, arguments);
    va_end(arguments);
}

bool report_is_new_topic(report *log, const word *topic) {
    if (word_set_has(&log->seen, topic))
        return false;
    word_set_add(&log->seen, topic);
    return true;
}

static bool is_worth_printing(const word *topic) {
    static word_set printed;
    return words_equal(topic, &no_topic) || (!word_set_has(&printed, topic) && word_set_add(&printed, topic));
}

/* Whatever a message quotes, it is one line that cannot steer the terminal. */
static void add_shown(buffer *out, slice text) {
    while (text.start < text.end)
        out->length += show_character(&text, buffer_reserve(out, sizeof "\\xFF"));
}

static void complain(buffer *lines) {
    if (lines->length > 0)
        console_complain(lines->bytes, lines->length);
    buffer_free(lines);
}

void report_flush(report *log) {
    buffer lines = {0};
    for (size_t at = 0; at < log->messages.length;) {
        word topic;
        memcpy(topic.text, log->messages.bytes + at, sizeof topic.text);
        slice where = slice_of(log->messages.bytes + at + sizeof topic.text), text = slice_of(where.end + 1);
        at = (size_t)(text.end + 1 - log->messages.bytes);
        if (!is_worth_printing(&topic))
            continue;
        size_t line = lines.length;
        buffer_add_text(&lines, "collide: ");
        add_shown(&lines, where);
        size_t cause = lines.length;
        add_shown(&lines, text);
        if (message_is_wanted((slice){lines.bytes + cause, lines.bytes + lines.length}))
            buffer_add_char(&lines, '\n');
        else
            lines.length = line;
    }
    complain(&lines);
    buffer_clear(&log->messages);
}

void report_move(report *to, report *from) {
    if (from->messages.length > 0)
        buffer_add(&to->messages, from->messages.bytes, from->messages.length);
    to->errors += from->errors;
    from->errors = 0;
    buffer_free(&from->messages);
}

void report_unshown(void) {
    buffer lines = {0};
    message_kinds_write(&lines);
    complain(&lines);
}

size_t report_close(report *log) {
    report_flush(log);
    buffer_free(&log->messages);
    return log->errors;
}
