/* Exit statuses, and the failures after which nothing more can be answered. */
#ifndef CLI_BASE_FATAL_H
#define CLI_BASE_FATAL_H

#include <stddef.h>

#include "collide.h"

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef enum exit_status {
    EXIT_YES,
    EXIT_NO,
    EXIT_TROUBLE,
} exit_status;

/* Prints "collide: ..." and exits with EXIT_TROUBLE. Any thread may call it. */
_Noreturn void fatal(const char *format, ...) PRINTF_LIKE(1, 2);

/* Fatal, and names the file that fatal_note_input was last given. */
_Noreturn void out_of_memory(void);
void fatal_note_input(const char *name);

/* Fatal unless the status is COLLIDE_OK. */
void must_succeed(collide_status status);

/* Like calloc and reallocarray, but never NULL, even for no items: running out of memory is fatal. */
void *must_allocate(size_t count, size_t size);
void *must_resize(void *memory, size_t count, size_t size);

/* Room for one more in an array of `count` items that only this function has sized. It is full at each power
 * of two. */
static inline void *must_extend(void *memory, size_t count, size_t size) {
    return count & (count - 1) ? memory : must_resize(memory, count ? 2 * count : 1, size);
}

#endif
