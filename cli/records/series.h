/* Cuts a series of JSON values and lines of text into records. A top-level list, a GeoJSON feature collection
 * and a COCO file are cut into their elements, so that no more than one of those is held. */
#ifndef CLI_RECORDS_SERIES_H
#define CLI_RECORDS_SERIES_H

#include "records/json_frame.h"
#include "records/text_file.h"

typedef enum series_state {
    BETWEEN_RECORDS,
    IN_VALUE,
    IN_LINE,
    SKIPPING_LINE,
    SKIPPING_SEQUENCE, /* to the next record separator, or the end */
} series_state;

/* Set `holds_shapes`, and leave the rest zero. */
typedef struct series {
    bool holds_shapes;
    series_state state;
    size_t searched; /* IN_LINE: bytes known not to end it. IN_VALUE: those that show no collection */
    json_frame frame;
    size_t last_line;   /* on which the latest value has ended */
    bool follows_break; /* the latest value did not balance */

    /* The brackets that it stands in: at most a list, a collection in that, and the list of a member. */
    char closers[3];
    size_t depth;
    char last;          /* the latest of [ { , and : in them, or 0 after a value */
    const char *member; /* as in `record`; NULL outside a collection */
    size_t index;
    size_t value_line; /* of the latest mark or value in them */
} series;

outcome series_step(series *cut, text_file *file, record *next);

static inline bool series_is_over(const series *cut, const text_file *file) {
    return file->has_ended && file->at == file->text.length && cut->depth == 0 && !cut->follows_break;
}

#endif
