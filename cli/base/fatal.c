#include "base/fatal.h"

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

void *must_allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size ? size : 1);
    if (!memory)
        fatal("out of memory");
    return memory;
}

void *must_resize(void *memory, size_t count, size_t size) {
    size_t total = 0;
    void *moved = __builtin_mul_overflow(count, size, &total) ? NULL : realloc(memory, total ? total : 1);
    if (!moved)
        fatal("out of memory");
    return moved;
}
