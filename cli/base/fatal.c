#include "base/fatal.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/console.h"
#include "base/text.h"

void fatal(const char *format, ...) {
    char cause[512], line[4 * sizeof cause + 16] = "collide: ";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    size_t used = strlen(line);
    for (slice rest = slice_of(cause); rest.start < rest.end;)
        used += show_character(&rest, line + used);
    line[used++] = '\n';
    console_complain(line, used);
    _Exit(EXIT_TROUBLE); /* other threads may be running, and stdio holds nothing */
}

static pthread_mutex_t input_lock = PTHREAD_MUTEX_INITIALIZER;
static char latest_input[256]; /* a copy, as the failure may come after the file is closed */

void fatal_note_input(const char *name) {
    pthread_mutex_lock(&input_lock);
    snprintf(latest_input, sizeof latest_input, "%s", name);
    pthread_mutex_unlock(&input_lock);
}

/* Keeps the lock, so that only the first thread to run out says so. */
void out_of_memory(void) {
    pthread_mutex_lock(&input_lock);
    fatal("%s%sout of memory", latest_input, latest_input[0] ? ": " : "");
}

void must_succeed(collide_status status) {
    if (status == COLLIDE_NO_MEMORY)
        out_of_memory();
    if (status != COLLIDE_OK)
        fatal("%s", collide_status_text(status));
}

void *must_allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size ? size : 1);
    if (!memory)
        out_of_memory();
    return memory;
}

void *must_resize(void *memory, size_t count, size_t size) {
    size_t total = 0;
    void *moved = __builtin_mul_overflow(count, size, &total) ? NULL : realloc(memory, total ? total : 1);
    if (!moved)
        out_of_memory();
    return moved;
}
