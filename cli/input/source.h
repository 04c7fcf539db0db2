/* The text of a file, read a part at a time. Whatever was saved, it comes out as UTF-8 with LF line ends. */
#ifndef CLI_INPUT_SOURCE_H
#define CLI_INPUT_SOURCE_H

#include <stdbool.h>
#include <stddef.h>

#include "base/buffer.h"
#include "base/text.h"

enum {
    SOURCE_PADDING = 8 /* this many NULs follow the text, so that a scan needs no test for the end */
};

typedef enum encoding {
    ENCODING_UNKNOWN,
    ENCODING_UTF8,
    ENCODING_UTF16_LE,
    ENCODING_UTF16_BE,
} encoding;

typedef struct source {
    buffer text;
    buffer raw;     /* read, but not yet decoded */
    int descriptor; /* negative if there is no file */
    encoding saved_as;
    bool after_cr;
    bool has_ended;
    char fault[128];   /* why it ended early, or "" */
    size_t done, size; /* bytes of the file; `size` is 0 if unknown */
} source;

/* "-" is standard input. */
void source_open(source *from, const char *path);
void source_open_bytes(source *from, slice bytes);
void source_close(source *from);

/* Whether source_read would return without waiting. */
bool source_is_ready(const source *from);

/* Drops the first `used` bytes of the text, then reads once. That may add nothing. */
void source_read(source *from, size_t used);

#endif
