/* Cuts a file into records, holding no more than one of them: JSON values, the elements of a top-level
 * array or of a collection, rows of a table, and text lines. Blank lines and `#` lines are skipped. A broken
 * record ends where the next begins. */
#ifndef CLI_RECORDS_RECORDS_H
#define CLI_RECORDS_RECORDS_H

#include <cJSON.h>
#include <stdbool.h>
#include <stddef.h>

#include "base/arena.h"
#include "base/messages.h"
#include "base/text.h"

enum {
    MAX_RECORD_BYTES = 256 << 20,
};

typedef enum record_kind {
    RECORD_JSON,  /* for json_parse, which also says what is wrong with a broken one */
    RECORD_TEXT,  /* a line, trimmed; it may still end in a `#` comment */
    RECORD_XML,   /* the whole of a file that starts with `<` */
    RECORD_BAD,   /* stands in the place of a record; `text` is the cause */
    RECORD_STRAY, /* a fault between records, or of the whole file; `text` is the cause */
} record_kind;

typedef enum collection_kind {
    NO_COLLECTION,
    OF_FEATURES,
    OF_ANNOTATIONS,
} collection_kind;

/* The key of its list of shapes. */
const char *collection_key(collection_kind kind);

typedef struct record {
    record_kind kind;
    bool in_array; /* an element of a top-level array */
    bool is_plain; /* JSON that is balanced and on one line, with only unescaped ASCII in its strings */
    slice text;    /* UTF-8; valid until the next call on the reader */
    place where;
    collection_kind element_of;
    size_t index; /* in that collection */
} record;

typedef struct record_reader record_reader;

/* What a file is read for. */
typedef enum record_content {
    HOLDS_ANYTHING, /* only JSON, XML and lines are told apart */
    HOLDS_PAIRS,    /* a table is recognised too, and each row is a RECORD_JSON */
    HOLDS_SHAPES,   /* the same, and a collection is cut into its elements */
} record_content;

/* All zeros will do for HOLDS_ANYTHING. */
typedef struct record_request {
    record_content content;
    const struct reading_options *options; /* or NULL */
    arena *memory; /* gets the header of a table, which its rows refer to: it must outlive their reading */
    bool is_side_file; /* another file names it, so it must be a regular file */
} record_request;

/* "-" is standard input. A file that cannot be read gives one RECORD_STRAY. `path` must outlive the records'
 * places. */
record_reader *records_open(const char *path, record_request request);

/* Reads a copy of `bytes`, as if from a file called `name`. */
record_reader *records_open_bytes(const char *name, slice bytes, record_request request);

void records_close(record_reader *reader);

/* False at the end of the input. */
bool records_next(record_reader *reader, record *next);

/* The same, but false as well when it would have to wait for more input. */
bool records_next_ready(record_reader *reader, record *next);

/* Moves the warnings about the file so far into `log`. */
void records_warn(record_reader *reader, report *log);

/* The file as messages name it. */
const char *records_name(const record_reader *reader);

size_t records_bytes_read(const record_reader *reader);

/* The part of the file read so far, from 0 to 1; negative if its size is unknown. */
double records_fraction(const record_reader *reader);

/* The tree of a record of JSON or a row of a table; else NULL and the reason. */
const cJSON *record_tree(const record *source, arena *memory, problem *why);

/* Fills `why` from a RECORD_BAD, a RECORD_STRAY or an unwanted RECORD_XML, and returns false. */
bool record_refuse(const record *bad, problem *why);

#endif
