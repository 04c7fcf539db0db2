#include "records/text_file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/output_guard.h"
#include "records/file_marks.h"

enum {
    READ_BYTES = 64 << 10,
};

static void fail(text_file *from, const char *cause) {
    snprintf(from->fault, sizeof from->fault, "%s", cause);
    from->has_ended = true;
    from->raw.length = 0;
}

/* Without a BOM, UTF-16 shows by the zero half of its first character. The BOM itself stays in the text. */
static void recognise(text_file *from) {
    slice head = buffer_slice(&from->raw);
    bool may_change = false, has_two = from->raw.length >= 2;
    const char *cause = unread_file_cause(head, &may_change);
    if (!from->has_ended && (may_change || !has_two))
        return;
    from->saved_as = ENCODING_UTF8;
    if (cause)
        fail(from, cause);
    else if (has_two && (slice_starts_with(head, "\xFF\xFE") || head.start[1] == '\0'))
        from->saved_as = ENCODING_UTF16_LE;
    else if (has_two && (slice_starts_with(head, "\xFE\xFF") || head.start[0] == '\0'))
        from->saved_as = ENCODING_UTF16_BE;
}

static void add_utf8(buffer *text, uint32_t code) {
    static const unsigned char leads[] = {0, 0xC0, 0xE0, 0xF0};
    unsigned more = (unsigned)(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    buffer_add_char(text, (char)(leads[more] | code >> (6 * more)));
    while (more-- > 0)
        buffer_add_char(text, (char)(0x80 | (code >> (6 * more) & 0x3F)));
}

static uint32_t unit_at(const text_file *from, size_t at) {
    uint32_t first = (unsigned char)from->raw.bytes[at], second = (unsigned char)from->raw.bytes[at + 1];
    return from->saved_as == ENCODING_UTF16_LE ? second << 8 | first : first << 8 | second;
}

/* Half a character comes out as invalid UTF-8, and so is refused with the record that holds it. */
static void decode_utf16(text_file *from) {
    size_t at = 0, length = from->raw.length;
    for (; length - at >= 2; at += 2) {
        uint32_t code = unit_at(from, at);
        bool is_high = (code & 0xFC00) == 0xD800;
        if (is_high && length - at < 4 && !from->has_ended)
            break;
        if (is_high && length - at >= 4 && (unit_at(from, at + 2) & 0xFC00) == 0xDC00) {
            at += 2;
            code = 0x10000 + ((code & 0x3FF) << 10 | (unit_at(from, at) & 0x3FF));
        }
        add_utf8(&from->text, code);
    }
    if (from->has_ended && at < length)
        buffer_add_char(&from->text, '\xFF');
    memmove(from->raw.bytes, from->raw.bytes + at, length - at);
    from->raw.length = length - at;
}

/* A CR becomes LF at once, so that a line never waits for the byte after it. */
static void unify_line_ends(text_file *from, size_t start) {
    char *bytes = from->text.bytes;
    if (!from->after_cr && !memchr(bytes + start, '\r', from->text.length - start))
        return;
    size_t kept = start;
    for (size_t at = start; at < from->text.length; at++) {
        char c = bytes[at];
        if (c != '\n' || !from->after_cr)
            bytes[kept++] = (char)(c == '\r' ? '\n' : c);
        from->after_cr = c == '\r';
    }
    from->text.length = kept;
}

/* The text from `start` on is new. */
static void decode(text_file *from, size_t start) {
    buffer_reserve(&from->raw, 0);
    buffer_reserve(&from->text, 0);
    if (from->saved_as == ENCODING_UNKNOWN)
        recognise(from);
    if (from->saved_as == ENCODING_UTF8) {
        buffer_add(&from->text, from->raw.bytes, from->raw.length);
        from->raw.length = 0;
    } else if (from->saved_as != ENCODING_UNKNOWN) {
        decode_utf16(from);
    }
    unify_line_ends(from, start);
    memset(buffer_reserve(&from->text, TEXT_PADDING), 0, TEXT_PADDING);
}

void text_file_open(text_file *from, const char *path) {
    *from = (text_file){.descriptor = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY)};
    struct stat about;
    if (from->descriptor < 0)
        fail(from, strerror(errno));
    else if (fstat(from->descriptor, &about) == 0 && S_ISREG(about.st_mode))
        from->size = (size_t)about.st_size;
    if (from->descriptor >= 0)
        output_guard_check(from->descriptor);
    decode(from, 0);
}

void text_file_open_bytes(text_file *from, slice bytes) {
    *from = (text_file){.descriptor = -1, .has_ended = true};
    buffer_add(&from->raw, bytes.start, slice_length(bytes));
    decode(from, 0);
}

void text_file_close(text_file *from) {
    if (from->descriptor >= 0)
        close(from->descriptor);
    buffer_free(&from->text);
    buffer_free(&from->raw);
}

static bool has_input(const text_file *from, int milliseconds) {
    return poll(&(struct pollfd){.fd = from->descriptor, .events = POLLIN}, 1, milliseconds) > 0;
}

bool text_file_is_ready(const text_file *from, int milliseconds) {
    return from->size > 0 || has_input(from, milliseconds);
}

void text_file_read(text_file *from, size_t used) {
    size_t kept = from->text.length - used;
    if (used / READ_BYTES > 16) { /* a large record has passed: give its memory back */
        buffer rest = {0};
        buffer_add(&rest, from->text.bytes + used, kept);
        buffer_free(&from->text);
        from->text = rest;
    } else if (used > 0) {
        memmove(from->text.bytes, from->text.bytes + used, kept);
        from->text.length = kept;
    }

    buffer *into = from->saved_as == ENCODING_UTF8 ? &from->text : &from->raw;
    ssize_t count = read(from->descriptor, buffer_reserve(into, READ_BYTES), READ_BYTES);
    if (count >= 0) {
        into->length += (size_t)count;
        from->done += (size_t)count;
        from->has_ended = count == 0;
    } else if (errno == EAGAIN) {
        has_input(from, -1);
    } else if (errno != EINTR) {
        fail(from, strerror(errno));
    }
    decode(from, kept);
}
