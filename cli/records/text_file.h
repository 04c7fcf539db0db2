/* The text of a file, read a part at a time. Whatever was saved, it comes out as UTF-8 with LF line ends. */
#ifndef CLI_RECORDS_TEXT_FILE_H
#define CLI_RECORDS_TEXT_FILE_H

#include <stdbool.h>
#include <stddef.h>

#include "base/buffer.h"
#include "base/text.h"

enum {
    TEXT_PADDING = 8 /* this many NULs follow the text, so that a scan needs no test for the end */
};

typedef enum encoding {
    ENCODING_UNKNOWN,
    ENCODING_UTF8,
    ENCODING_UTF16_LE,
    ENCODING_UTF16_BE,
} encoding;

typedef struct text_file {
    buffer text;
    buffer raw;     /* read, but not yet decoded */
    int descriptor; /* negative if there is no file */
    encoding saved_as;
    bool after_cr;
    bool has_ended;
    char fault[128];   /* why it ended early, or "" */
    size_t done, size; /* bytes of the file; `size` is 0 if unknown */
} text_file;

/* "-" is standard input. */
void text_file_open(text_file *from, const char *path);
void text_file_open_bytes(text_file *from, slice bytes);
void text_file_close(text_file *from);

/* Whether text_file_read would return without waiting, after a wait of at most this long. */
bool text_file_is_ready(const text_file *from, int milliseconds);

/* Drops the first `used` bytes of the text, then reads once. That may add nothing. */
void text_file_read(text_file *from, size_t used);

#endif
