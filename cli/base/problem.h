/* Why a record was refused. A reader fills it and returns false; its callers add the path as they unwind. */
#ifndef CLI_BASE_PROBLEM_H
#define CLI_BASE_PROBLEM_H

#include <stdbool.h>
#include <stddef.h>

#include "base/buffer.h"

typedef struct problem {
    char field[128]; /* such as "b.points[2]"; may be empty */
    char cause[320];
    size_t lines_down; /* from the first line of the record */
    bool was_reported; /* it only sums up errors that are in the log already */
} problem;

/* These five return false, so that `return problem_set(...)` refuses. */

/* Starts afresh: no field, and the first line of the record. */
bool problem_set(problem *why, const char *format, ...) PRINTF_LIKE(2, 3);
bool problem_vset(problem *why, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
bool problem_set_status(problem *why, collide_status status);

/* Put "key." or "[index]" before the field. An empty key adds nothing. */
bool problem_in_key(problem *why, const char *key);
bool problem_in_item(problem *why, size_t index);

/* "field: cause" */
void problem_write(buffer *out, const problem *why);

#endif
