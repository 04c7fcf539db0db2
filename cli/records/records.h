/* Picks a file's format from its first lines, and cuts it into records, holding no more than one of them:
 * JSON values, the elements of a list or of a collection, rows of a table, lines of text, or one XML
 * document. */
#ifndef CLI_RECORDS_RECORDS_H
#define CLI_RECORDS_RECORDS_H

#include "records/json.h"

#define FORMATS_READ "the formats read are short forms, WKT, JSON, CSV, GeoJSON, COCO, Tiled, LDtk and SVG"

typedef enum record_kind {
    RECORD_JSON, /* record_tree says what is wrong with a broken one */
    RECORD_ROW,
    RECORD_TEXT,  /* a line, trimmed; it may still end in a `#` comment */
    RECORD_XML,   /* the whole of a file that starts with `<` */
    RECORD_BAD,   /* stands in the place of a record; `text` is the cause */
    RECORD_STRAY, /* a fault between records, or of the whole file; `text` is the cause */
} record_kind;

typedef struct record {
    record_kind kind;
    bool in_array; /* an element of a top-level array */
    bool is_plain; /* as in json_frame */
    slice text;    /* valid until the next call on the reader */
    place where;
    const char
        *member;  /* of the collection that it is in, such as "features"; "" if that is unknown; or NULL */
    size_t index; /* in that member's list, or NO_INDEX */
    const struct table_header *header; /* of a row */
} record;

typedef struct record_reader record_reader;

/* What a file is read for. */
typedef enum record_content {
    HOLDS_ANYTHING, /* only JSON, XML and lines are told apart */
    HOLDS_PAIRS,    /* a table is recognised too */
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

/* The file as messages name it. */
const char *records_name(const record_reader *reader);

size_t records_bytes_read(const record_reader *reader);

/* The part of the file read so far, from 0 to 1; negative if its size is unknown. */
double records_fraction(const record_reader *reader);

/* The tree of a record of JSON or a row of a table; else NULL and the reason. */
const cJSON *record_tree(const record *source, arena *memory, problem *why);

/* The id of a record that record_tree has refused, if it stands before the fault. */
ident record_salvage_id(const record *source, arena *memory);

#endif
