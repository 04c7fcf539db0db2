/* What the ways of cutting a file share. They count in bytes from the first that is not yet used, and read on
 * as far as they need, so what they find never depends on how the bytes arrive. A read moves the text: no
 * slice of it outlasts one. */
#ifndef CLI_RECORDS_READER_H
#define CLI_RECORDS_READER_H

#include <iconv.h>

#include "records/records.h"

#define DELIMITERS ",;\t|"
#define TOO_LARGE "is larger than the limit of 256 MiB"
#define NO_COMMENTS "a comment is not allowed in JSON"

enum {
    MAX_RECORD_BYTES = 256 << 20,
    MAX_JSON_NESTING = 200,
    MAX_COLUMNS = 16384,      /* as many as a spreadsheet has */
    RECORD_SEPARATOR = '\x1E' /* starts each value of a JSON text sequence (RFC 7464), as from `jq --seq` */
};

typedef struct reader {
    task *in; /* the reader's own; its memory lasts as long as the job */
    record_job what;
    place where;   /* of the first byte not yet used */
    buffer text;   /* as UTF-8; eight NULs follow it, so that a scan needs no test for the end */
    size_t at;     /* that byte */
    bool after_cr; /* so a line feed there ends no further line */
    bool has_ended, is_regular;
    bool has_text;     /* other than blanks */
    bool has_met_end;  /* a byte beyond it was asked for; `has_ended` may be set earlier, by reading ahead */
    const char *fault; /* why it ended early, or NULL */
    size_t done, size; /* bytes of the file; `size` is 0 if unknown */
    int descriptor;
    buffer raw; /* read, but not yet decoded */
    bool is_utf8, has_decoder;
    iconv_t decoder;
    size_t mark_line; /* of the latest mark or value inside brackets */

    struct record_stream *stream; /* gets the records; NULL for a side file */
} reader;

/* ---- text_file.c ---- */

/* Set the members down to `where` first. */
void text_open(reader *file, const char *path);
void text_close(reader *file);

/* Reads until there is a byte at `offset`. False if there never will be. */
bool text_read_to(reader *file, size_t offset);

static inline slice text_part(const reader *file, size_t from, size_t to) {
    return (slice){file->text.bytes + file->at + from, file->text.bytes + file->at + to};
}

/* How many bytes are held. */
static inline size_t text_length(const reader *file) {
    return file->text.length - file->at;
}

static inline bool text_has(reader *file, size_t offset) {
    return offset < text_length(file) || text_read_to(file, offset);
}

/* NUL at the end. */
static inline char text_at(reader *file, size_t offset) {
    return (char)(text_has(file, offset) ? file->text.bytes[file->at + offset] : 0);
}

/* The offset of the first of the bytes in `marks`, or of the end; or one beyond MAX_RECORD_BYTES. */
size_t text_find(reader *file, size_t from, const char *marks);
size_t text_after_blanks(reader *file, size_t from);

/* Uses so many bytes, in which no line ends; the second takes any. A line may end in LF, CRLF or CR. */
static inline void text_advance(reader *file, size_t count) {
    file->after_cr &= count == 0;
    file->at += count;
}

void text_pass(reader *file, size_t count);

/* Passes line ends, `blanks`, and the marks that joined files have in between. False at the end. */
bool text_skip(reader *file, bool blanks);

/* Passes all before the first of `marks`, without holding it. */
void text_skip_to(reader *file, const char *marks);

/* ---- stream.c ---- */

/* Hands on a record like this one, with the first `length` bytes as its text, on the current line. */
void emit(reader *file, const record *like, size_t length);

/* The same for a RECORD_BAD or a RECORD_STRAY. */
void emit_fault(reader *file, record_kind kind, const char *format, ...) PRINTF_LIKE(3, 4);

/* So that a slow writer gets each answer at once. */
void stream_before_wait(struct record_stream *stream);

/* ---- The formats ---- */

void read_series(reader *file);

/* The cells of one row of CSV or TSV, as RFC 4180 has them. Blanks outside quotes are padding. */
typedef enum csv_status {
    CSV_IN_ROW,
    CSV_ENDED,
    CSV_OPEN_QUOTE,
    CSV_TEXT_AFTER_QUOTE,
} csv_status;

/* Set the first two, and leave the rest zero. */
typedef struct csv_row {
    slice rest;     /* once the row has ended, it starts at the line end */
    char delimiter; /* with '\n' a row is one cell */
    csv_status status;
    size_t count, filled; /* the cells so far, and without the empty ones at the end */
    slice cell;           /* the latest, without its outer quotes */
    bool is_quoted;
} csv_row;

/* Moves on to the next cell. False at the end of the row, or at a fault. */
bool csv_next(csv_row *row);

/* The row that `text` starts with, after its last cell. One that has passed a quoted line end and then
 * `columns` cells is taken for an open quote. */
csv_row csv_measure(slice text, char delimiter, size_t columns);

/* The same for the row at an offset, however many lines it has. */
csv_row text_row(reader *file, size_t from, char delimiter, size_t columns);

/* A copy of the latest cell, with each doubled quote made single. */
char *csv_text(const csv_row *row, arena *memory);

/* Whether the cells of the row that `text` starts with name what makes a shape or a pair. */
bool is_header(slice text, char delimiter);

/* The point or the comma of a cell that is a number with one; else NULL. */
const char *cell_decimal_mark(slice cell);

/* The header is the first `length` bytes. */
void read_table(reader *file, size_t length, char delimiter);

/* The column `expect.hit` is the member `hit` of the object `expect`. */
typedef enum column_group {
    GROUP_RECORD,
    GROUP_A,
    GROUP_B,
    GROUP_EXPECT,
    GROUP_COUNT,
} column_group;

typedef enum column_role {
    COLUMN_IGNORED,
    COLUMN_TEXT,   /* a string to the letter, which may hold a shape or a list */
    COLUMN_NUMBER, /* the same, but it may have a decimal comma */
    COLUMN_LAYOUT, /* a number that a row needs unless it names its shape */
} column_role;

typedef struct column {
    char *title, *name; /* with and without the group */
    key_id key;
    column_group group;
    column_role role;
} column;

typedef struct table {
    char delimiter;
    LIST(column) columns;
    size_t named; /* their count without the nameless ones at the end */
    bool allows_decimal_commas;
} table;

/* Refuses a header under which no row could be read. */
const table *header_read(task *in, slice text, char delimiter, record_content content);
const cJSON *table_read_row(task *in, const table *header, slice text);

/* Picks the format, and reads the whole file in it. */
void read_any(reader *file);

#endif
