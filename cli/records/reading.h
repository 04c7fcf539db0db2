/* What every reader of shapes works with. One that fails still sets the shape's `id`, if it could be read. */
#ifndef CLI_RECORDS_READING_H
#define CLI_RECORDS_READING_H

#include "base/description.h"
#include "base/messages.h"
#include "base/shape_types.h"
#include "records/records.h"

/* What the command line says about reading. All zeros is the default. */
typedef struct reading_options {
    bool repair;          /* polygons whose rings cross are mended */
    bool tiles;           /* --tiles */
    bool segmentation;    /* --segmentation */
    bool cut;             /* --cut */
    bool parts;           /* --parts */
    bool planar;          /* --planar */
    double millimetres;   /* the unit that a drawing is brought to, or 0 for its own */
    const shape_type *as; /* --as, or NULL */
    const char *encoding; /* --encoding, or NULL */
    text_list ignored;    /* --ignore */
    text_list wanted; /* the keys that options name: whatever they suggest, they are meant as attributes */
} reading_options;

/* What the readers of one record share. */
typedef struct reading {
    arena *memory;
    report *log; /* gets the warnings */
    place where; /* the start of the record */
    reading_options options;
    unsigned json_texts; /* how many texts of JSON are being read, each from a string of the one before */
    problem why;         /* set when a reader returns false */
} reading;

/* A place without a line stays so. */
static inline place place_below(place where, size_t lines) {
    return (place){where.file, where.line ? where.line + lines : 0};
}

/* Of a value in the record that is being read. */
static inline place place_of(const reading *in, const cJSON *value) {
    return place_below(in->where, json_lines_down(value));
}

#endif
