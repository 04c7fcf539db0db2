/* From bytes to trees. A file's format is picked from its first lines, and it is cut into records, of which
 * only a few are held at a time: JSON values, the elements of a list or of a collection, rows of a table,
 * lines of text, or one XML document. */
#ifndef CLI_RECORDS_RECORDS_H
#define CLI_RECORDS_RECORDS_H

#include "base/json.h"
#include "base/runner.h"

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
    struct record *next;
    record_kind kind;
    bool in_list, in_collection; /* it is an element of the first, which may be a member of the second */
    bool is_plain; /* JSON on one line, not too deep, and with only unescaped ASCII in its strings */
    slice text;
    place where;
    word member;                /* of the collection, such as "features" */
    size_t index;               /* in the list */
    const struct table *header; /* of a row */
} record;

/* What a file is read for. */
typedef enum record_content {
    HOLDS_ANYTHING, /* only JSON, XML and lines are told apart */
    HOLDS_PAIRS,    /* a table is recognised too */
    HOLDS_SHAPES,   /* the same, and a collection is cut into its elements */
} record_content;

typedef struct record_job {
    job todo; /* a piece's `state` is its first record; all are of one file, and there may be none */
    record_content content;
    bool is_side_file; /* another file names it, so it must be a regular file */
} record_job;

/* Hands the records of the files to the job. "-" is standard input. A file that cannot be read gives one
 * RECORD_STRAY. Returns the number of records. */
size_t records_run(task *in, text_list files, record_job what);

/* A file as messages name it. */
static inline const char *input_name(const char *path) {
    return strcmp(path, "-") == 0 ? "(standard input)" : path;
}

/* The tree of a record of JSON or a row of a table. Any other is refused. */
const cJSON *record_tree(task *in, const record *source);

/* All the text of a regular file, from its first line that is not blank. */
slice text_of_side_file(task *in, const char *path, size_t *first_line);

/* ---- JSON, made strict ---- */

/* Refuses what cJSON lets through: duplicate keys, invalid UTF-8, bad escapes, \u0000, infinite numbers and
 * text after the value. Without a `parent` it is a record, and a refusal sets in->id if that stands before
 * the fault. */
cJSON *json_parse(task *in, slice text, const cJSON *parent, bool is_plain);

/* Where the string that `text` starts with ends, or else its line. */
const char *json_string_end(slice text);

/* A member whose key an earlier one has, or NULL. */
const cJSON *json_repeated(arena *memory, const cJSON *object);

typedef struct number_list {
    double *items;
    size_t count;
    const char *bad; /* the item after those, if it is no number or is one too many; else NULL */
} number_list;

/* Numbers that commas separate, or else blanks. */
number_list numbers_read(arena *memory, slice text);

/* A string may hold JSON, or a list without its brackets, as a cell of a table does: that as a tree. Any
 * other value is returned for its reader to judge. */
const cJSON *json_unpack(task *in, const cJSON *value);

/* The same for a cell alone. */
static inline const cJSON *json_of_cell(task *in, const cJSON *value) {
    return value && value->valueint < 0 ? json_unpack(in, value) : value;
}

/* Refuses text that is not UTF-8, or has a NUL. */
void text_check(task *in, const cJSON *at, slice text);

/* ---- XML. Nothing outside the text is ever opened: a DTD that it names is ignored, and a reference to an
 * external entity is refused ---- */

#define NEEDS_EXPAT "XML needs the expat library, and this collide was built without it"

enum {
    MAX_XML_DEPTH = 256
};

/* `space` is the URI of the namespace, or "". `name` has no prefix. */
typedef struct xml_attribute {
    const char *space, *name, *value;
} xml_attribute;

typedef struct xml_element {
    const char *space, *name;
    const char *text;        /* the character data directly inside it; "" if that is only blanks */
    const char *lead, *tail; /* the same with its blanks, up to the next tag: after its start, and its end */
    const char *style_sheet; /* of the root: what the first xml-stylesheet instruction says, or NULL */
    LIST(const xml_attribute) attributes;
    cJSON place; /* for a refusal: its name, and the line of its start tag */
    const struct xml_element *parent, *child, *next;
} xml_element;

/* The root element, parsed by expat. */
const xml_element *xml_parse(task *in, const cJSON *parent, slice text);

/* The value of an attribute in a namespace, or in none; or NULL. */
const char *xml_value_in(const xml_element *element, const char *space, const char *name);
const char *xml_value(const xml_element *element, const char *name);
const char *xml_value_or(const xml_element *element, const char *name, const char *otherwise);

/* The first child of that name, in any namespace; or NULL. */
const xml_element *xml_child(const xml_element *element, const char *name);

#endif
