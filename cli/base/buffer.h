/* Bytes that grow at the end. All zeros is an empty buffer. Running out of memory ends the program. */
#ifndef CLI_BASE_BUFFER_H
#define CLI_BASE_BUFFER_H

#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include "base/fatal.h"
#include "base/text.h"

typedef struct buffer {
    char *bytes;
    size_t length, capacity;
} buffer;

void buffer_grow(buffer *b, size_t extra);
void buffer_free(buffer *b);

/* Empties the buffer, and gives back the memory of one that has grown unusually large. */
void buffer_clear(buffer *b);

void buffer_printf(buffer *b, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_vprintf(buffer *b, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* The contents with a NUL after them, valid until the next change. */
const char *buffer_text(buffer *b);

static inline slice buffer_slice(const buffer *b) {
    return slice_of_bytes(b->bytes ? b->bytes : "", b->length);
}

/* Room for `extra` bytes after the end. The caller adds what it has used to `length`. */
static inline char *buffer_reserve(buffer *b, size_t extra) {
    if (b->capacity - b->length <= extra)
        buffer_grow(b, extra);
    return b->bytes + b->length;
}

static inline void buffer_add(buffer *b, const char *bytes, size_t count) {
    memcpy(buffer_reserve(b, count), bytes, count);
    b->length += count;
}

static inline void buffer_add_char(buffer *b, char c) {
    *buffer_reserve(b, 1) = c;
    b->length++;
}

static inline void buffer_add_text(buffer *b, const char *text) {
    buffer_add(b, text, strlen(text));
}

/* Writes the buffer to standard output and empties it. A failure, such as a full disk, is fatal. */
void buffer_print(buffer *out);
void buffer_print_and_free(buffer *out);

#endif
