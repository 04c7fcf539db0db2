#include "base/messages.h"

#include <stdio.h>

#include "base/console.h"
#include "base/numbering.h"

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

bool problem_add(problem *why, const char *format, ...) {
    buffer whole = {0};
    buffer_printf(&whole, "%s; ", why->cause);
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&whole, format, arguments);
    va_end(arguments);
    copy_shortened(why->cause, sizeof why->cause, buffer_slice(&whole));
    buffer_free(&whole);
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

bool text_check(slice text, problem *why) {
    slice rest = text; /* most text is ASCII without NULs */
    while (slice_length(rest) >= LANE_COUNT &&
           !((swar_load(rest.start) | (swar_load(rest.start) - IN_EACH_LANE(1))) & IN_EACH_LANE(0x80)))
        rest.start += LANE_COUNT;
    while (rest.start < rest.end && (signed char)*rest.start > 0)
        rest.start++;
    if (rest.start == rest.end)
        return true;
    if (!utf8_is_valid(text))
        return problem_set(why, "invalid UTF-8 in \"%s\"" NAME_THE_ENCODING, excerpt_of(text).text);
    return !memchr(text.start, '\0', slice_length(text)) ||
           problem_set(why, "a NUL byte is not allowed in \"%s\"", excerpt_of(text).text);
}

void problem_write(buffer *out, const problem *why) {
    buffer_printf(out, "%s%s%s", why->field, why->field[0] ? ": " : "", why->cause);
}

/* ---- Reports ---- */

/* "FILE:LINE: " */
static void place_write(buffer *out, place where) {
    if (where.file && where.line)
        buffer_printf(out, "%s:%zu: ", where.file, where.line);
    else if (where.file)
        buffer_printf(out, "%s: ", where.file);
}

/* In `messages`, each is a topic (the empty word for none), and then its place and its text, each with a NUL.
 */
PRINTF_LIKE(5, 0)
static void add_message(report *log, place where, word topic, const char *label, const char *format,
                        va_list arguments) {
    buffer_add(&log->messages, topic.text, sizeof topic.text);
    place_write(&log->messages, where);
    buffer_add_char(&log->messages, '\0');
    buffer_add_text(&log->messages, label);
    buffer_vprintf(&log->messages, format, arguments);
    buffer_add_char(&log->messages, '\0');
}

void report_error(report *log, place where, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_message(log, where, (word){{0}}, "", format, arguments);
    va_end(arguments);
    log->errors++;
}

void report_problem(report *log, place where, const problem *why) {
    where.line += where.line ? why->lines_down : 0;
    report_error(log, where, "%s%s%s", why->field, why->field[0] ? ": " : "", why->cause);
}

void report_warning(report *log, place where, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_message(log, where, (word){{0}}, "warning: ", format, arguments);
    va_end(arguments);
}

void report_warning_once(report *log, place where, const char *topic, const char *format, ...) {
    word name = word_of(slice_of_bytes(topic, strnlen(topic, sizeof name.text - 1)));
    if (word_is_among(log->topics, log->topic_count, &name))
        return;
    if (log->topic_count < COUNT_OF(log->topics))
        log->topics[log->topic_count++] = name;
    va_list arguments;
    va_start(arguments, format);
    add_message(log, where, name, "warning: ", format, arguments);
    va_end(arguments);
}

void report_move(report *to, report *from) {
    if (from->messages.length > 0)
        buffer_add(&to->messages, from->messages.bytes, from->messages.length);
    to->errors += from->errors;
    from->errors = 0;
    buffer_free(&from->messages);
}

/* ---- Printing ---- */

/* A file that is wrong throughout must not flood the terminal. Two messages are of one kind if they are the
 * same but for their numbers and for what they quote. */
enum {
    MOST_OF_A_KIND = 20,
    MOST_KINDS = 64, /* any further ones count as the last */
};

static numbering topics_printed, patterns;
static struct message_kind {
    char example[200]; /* the first that was not printed */
    size_t count;
} kinds[MOST_KINDS];

static bool is_wanted(slice message) {
    char pattern[200];
    size_t used = 0;
    bool is_quoted = false;
    for (slice rest = message;
         rest.start < rest.end && used < sizeof pattern && !slice_starts_with(rest, ", found ");
         rest.start++) {
        is_quoted ^= *rest.start == '"' && (rest.start == message.start || rest.start[-1] != '\\');
        if (!is_quoted && is_letter(*rest.start))
            pattern[used++] = *rest.start;
    }
    slice key = slice_of_bytes(pattern, used);
    bool has_room = patterns.count < MOST_KINDS || numbering_has(&patterns, key);
    struct message_kind *kind = &kinds[has_room ? numbering_add(&patterns, key) : MOST_KINDS - 1];
    if (++kind->count == MOST_OF_A_KIND + 1)
        copy_shortened(kind->example, sizeof kind->example, message);
    return kind->count <= MOST_OF_A_KIND;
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
        slice topic = slice_of(log->messages.bytes + at), where = slice_of(topic.start + sizeof(word)),
              text = slice_of(where.end + 1);
        at = (size_t)(text.end + 1 - log->messages.bytes);
        size_t known = topics_printed.count, line = lines.length;
        if (topic.start < topic.end && numbering_add(&topics_printed, topic) < known)
            continue;
        buffer_add_text(&lines, "collide: ");
        add_shown(&lines, where);
        size_t cause = lines.length;
        add_shown(&lines, text);
        if (is_wanted((slice){lines.bytes + cause, lines.bytes + lines.length}))
            buffer_add_char(&lines, '\n');
        else
            lines.length = line;
    }
    complain(&lines);
    buffer_clear(&log->messages);
}

void report_unshown(void) {
    buffer lines = {0};
    for (const struct message_kind *kind = kinds; kind < kinds + patterns.count; kind++)
        if (kind->count > MOST_OF_A_KIND)
            buffer_printf(
                &lines, "collide: %zu more %s not shown, such as: %s\n", kind->count - MOST_OF_A_KIND,
                kind->count == MOST_OF_A_KIND + 1 ? "message of one kind is" : "messages of one kind are",
                kind->example);
    complain(&lines);
}

size_t report_close(report *log) {
    report_flush(log);
    buffer_free(&log->messages);
    return log->errors;
}
