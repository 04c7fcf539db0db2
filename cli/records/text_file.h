/* The text of a file as UTF-8, read a part at a time, and the place up to which it has been used. Each way of
 * cutting it into records is a state machine whose finds never depend on where a read happened to end. */
#ifndef CLI_RECORDS_TEXT_FILE_H
#define CLI_RECORDS_TEXT_FILE_H

#include <iconv.h>

#include "records/records.h"

#define BOM "\xEF\xBB\xBF"
#define DOS_END_OF_FILE '\x1A'
#define TOO_LARGE "is larger than the limit of 256 MiB"

enum {
    TEXT_PADDING = 8, /* this many NULs follow the text, so that a scan needs no test for the end */
    MAX_RECORD_BYTES = 256 << 20,
};

/* Of one step of cutting. */
typedef enum outcome {
    FOUND,
    MOVED_ON,
    NEEDS_TEXT,
} outcome;

typedef struct text_file {
    const char *name;
    buffer text;
    size_t at, line; /* of the first byte not yet used */
    bool after_cr;   /* so a line feed there ends no further line */
    bool has_ended, is_regular;
    problem fault;     /* why it ended early, if there is a cause */
    problem refusal;   /* holds the text of the latest record that is a fault */
    size_t done, size; /* bytes of the file; `size` is 0 if unknown */
    int descriptor;    /* negative if there is no file */

    buffer raw;           /* read, but not yet decoded */
    const char *encoding; /* to use if the file declares none */
    bool is_utf8, has_decoder;
    iconv_t decoder;
} text_file;

/* Set `name` and `encoding` first. "-" is standard input. */
void text_open(text_file *file, const char *path, bool must_be_regular);
void text_open_bytes(text_file *file, slice bytes);
void text_close(text_file *file);

/* Whether text_read would return without waiting. */
bool text_is_ready(const text_file *file);

/* Drops the text that has been used, and reads once. That may add nothing. */
void text_read(text_file *file);

/* Ends the text here, after a last record: returns FOUND. */
outcome text_abandon(text_file *file);

static inline slice text_rest(const text_file *file) {
    return (slice){file->text.bytes + file->at, file->text.bytes + file->text.length};
}

/* Whether the byte `at` is there to look at, or never will be. */
static inline bool text_sees(const text_file *file, const char *at) {
    return file->has_ended || at < text_rest(file).end;
}

/* The first of the bytes in `marks` from `at` on, or the end of the text. */
const char *text_find(const text_file *file, const char *at, const char *marks);

/* Uses the text before `to`, in which no line ends. */
static inline outcome text_advance(text_file *file, const char *to) {
    file->after_cr &= to == text_rest(file).start;
    file->at = (size_t)(to - file->text.bytes);
    return MOVED_ON;
}

/* The same for any text. A line may end in LF, CRLF or CR. */
outcome text_pass(text_file *file, const char *to);

/* Passes line ends, `blanks`, and the marks that joined files have in between. False if it needs text. */
bool text_skip(text_file *file, bool blanks);

/* Makes `next` a RECORD_BAD or a RECORD_STRAY on the current line. */
outcome text_refuse(text_file *file, record *next, record_kind kind, const char *format, ...)
    PRINTF_LIKE(4, 5);

#endif
