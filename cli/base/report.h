/* Errors and warnings on their way to standard error. Each thread fills a report of its own, and the reports
 * are flushed in input order. All zeros is an empty report. */
#ifndef CLI_BASE_REPORT_H
#define CLI_BASE_REPORT_H

#include <stdbool.h>
#include <stddef.h>

#include "base/buffer.h"
#include "base/problem.h"
#include "base/text.h"

/* Either part may be left out: a NULL file, line 0. */
typedef struct place {
    const char *file;
    size_t line;
} place;

#define NOWHERE ((place){NULL, 0})

/* A bounded memory of words. Once it is full, every further word counts as new. */
typedef struct word_set {
    word words[64];
    size_t count;
} word_set;

typedef struct report {
    buffer messages;
    size_t errors; /* all so far; flushing does not reset it */
    word_set seen;
} report;

/* "FILE:LINE: " */
void place_write(buffer *out, place where);

/* "collide: FILE:LINE: message" */
void report_error(report *log, place where, const char *format, ...) PRINTF_LIKE(3, 4);

/* `where` is the start of the record. */
void report_problem(report *log, place where, const problem *why);

/* `topic` may be NULL. With one, only the run's first warning on it is printed, and only for the first 64
 * topics. */
void report_warning(report *log, place where, const word *topic, const char *format, ...) PRINTF_LIKE(4, 5);

/* The same for a warning that every record may earn: it is not even worded again. `topic` is a short name. */
void report_warning_once(report *log, place where, const char *topic, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* True the first time this report is asked about a topic: spares working out the same warning again. */
bool report_is_new_topic(report *log, const word *topic);

/* Prints and forgets the messages. One thread at a time. */
void report_flush(report *log);

/* At the end of the run: says how many messages were only counted, there being too many of their kind. */
void report_unshown(void);

/* Flushes first. Returns the number of errors. */
size_t report_close(report *log);

#endif
