/* Errors and warnings. A reader that refuses a record fills a `problem` and returns false, and its callers
 * add the path as they unwind. Each thread fills a `report` of its own, and those are printed in input order.
 */
#ifndef CLI_BASE_MESSAGES_H
#define CLI_BASE_MESSAGES_H

#include "base/buffer.h"

typedef struct problem {
    char field[128]; /* such as "b.points[2]"; may be empty */
    char cause[320];
    size_t lines_down; /* from the first line of the record */
    bool was_reported; /* it only sums up errors that are in the log already */
} problem;

/* These return false, so that `return problem_set(...)` refuses. */

/* Starts afresh: no field, and the first line of the record. */
bool problem_set(problem *why, const char *format, ...) PRINTF_LIKE(2, 3);
bool problem_vset(problem *why, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
bool problem_set_status(problem *why, collide_status status);

/* Adds "; " and more to the cause. */
bool problem_add(problem *why, const char *format, ...) PRINTF_LIKE(2, 3);

/* Put "key." or "[index]" before the field. An empty key adds nothing. */
bool problem_in_key(problem *why, const char *key);
bool problem_in_item(problem *why, size_t index);

/* Refuses text that is not UTF-8, or has a NUL. */
bool text_check(slice text, problem *why);

/* "field: cause" */
void problem_write(buffer *out, const problem *why);

/* Either part may be left out: a NULL file, line 0. */
typedef struct place {
    const char *file;
    size_t line;
} place;

#define NOWHERE ((place){NULL, 0})

typedef struct report {
    buffer messages;
    size_t errors;   /* all so far; flushing does not reset it */
    word topics[32]; /* the first that it has warned of, which are not worded again */
    size_t topic_count;
} report;

/* "collide: FILE:LINE: message" */
void report_error(report *log, place where, const char *format, ...) PRINTF_LIKE(3, 4);

/* `where` is the start of the record. */
void report_problem(report *log, place where, const problem *why);

void report_warning(report *log, place where, const char *format, ...) PRINTF_LIKE(3, 4);

/* For a warning that every record may earn: only the run's first on a topic is printed. `topic` is a short
 * name. */
void report_warning_once(report *log, place where, const char *topic, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* Adds the messages and the count of errors to `to`, and leaves `from` empty. */
void report_move(report *to, report *from);

/* Prints and forgets the messages. One thread at a time. */
void report_flush(report *log);

/* At the end of the run: says how many messages were only counted, there being too many of their kind. */
void report_unshown(void);

/* Flushes first. Returns the number of errors. */
size_t report_close(report *log);

#endif
