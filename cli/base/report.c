#include "base/report.h"

#include "base/console.h"

/* In `messages`, each is a topic (the empty word for none), then its text, then a NUL. */
static const word no_topic;

static bool word_set_has(const word_set *set, const word *wanted) {
    for (size_t i = 0; i < set->count; i++)
        if (words_equal(&set->words[i], wanted))
            return true;
    return false;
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
    buffer_add_text(&log->messages, "collide: ");
    place_write(&log->messages, where);
}

static void end_message(report *log) {
    buffer_add(&log->messages, "\n", sizeof "\n");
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

void report_warning(report *log, place where, const word *topic, const char *format, ...) {
    begin_message(log, where, topic ? topic : &no_topic);
    buffer_add_text(&log->messages, "warning: ");
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&log->messages, format, arguments);
    va_end(arguments);
    end_message(log);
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

void report_flush(report *log) {
    char *bytes = log->messages.bytes;
    size_t kept = 0;
    for (size_t at = 0; at < log->messages.length;) {
        word topic;
        memcpy(topic.text, bytes + at, sizeof topic.text);
        at += sizeof topic.text;
        size_t length = strlen(bytes + at);
        if (is_worth_printing(&topic)) {
            memmove(bytes + kept, bytes + at, length);
            kept += length;
        }
        at += length + 1;
    }
    if (kept > 0)
        console_complain(bytes, kept);
    buffer_clear(&log->messages);
}

void report_close(report *log) {
    report_flush(log);
    buffer_free(&log->messages);
}
