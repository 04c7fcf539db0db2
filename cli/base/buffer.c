#include "base/buffer.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/console.h"

enum {
    SMALLEST = 256,
    LARGEST_KEPT = 1 << 20,
    LARGEST_STEP = 32 << 20, /* doubling a huge buffer could break a memory cap that its contents keep to */
};

void buffer_grow(buffer *b, size_t extra) {
    size_t needed = b->length + extra + 1;
    size_t capacity = b->capacity + (b->capacity < LARGEST_STEP ? b->capacity : LARGEST_STEP);
    if (capacity < needed)
        capacity = needed + SMALLEST;
    b->bytes = must_resize(b->bytes, capacity, 1);
    b->capacity = capacity;
}

void buffer_free(buffer *b) {
    free(b->bytes);
    *b = (buffer){0};
}

void buffer_clear(buffer *b) {
    if (b->capacity > LARGEST_KEPT)
        buffer_free(b);
    b->length = 0;
}

void buffer_printf(buffer *b, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(b, format, arguments);
    va_end(arguments);
}

void buffer_vprintf(buffer *b, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(buffer_reserve(b, SMALLEST), SMALLEST, format, arguments);
    if (length >= SMALLEST)
        vsnprintf(buffer_reserve(b, (size_t)length), (size_t)length + 1, format, again);
    va_end(again);
    if (length > 0)
        b->length += (size_t)length;
}

const char *buffer_text(buffer *b) {
    *buffer_reserve(b, 0) = '\0';
    return b->bytes;
}

void buffer_print(buffer *out) {
    int error = out->length ? console_write(out->bytes, out->length) : 0;
    if (error)
        fatal("cannot write the output: %s", strerror(error));
    buffer_clear(out);
}

void buffer_print_and_free(buffer *out) {
    buffer_print(out);
    buffer_free(out);
}
