/* Well-known text (OGC Simple Features): POINT (1 2), POLYGON ((0 0, 4 0, 0 4, 0 0)) and their kin. */
#ifndef CLI_SHAPE_SHAPE_WKT_H
#define CLI_SHAPE_SHAPE_WKT_H

#include "records/reading.h"

/* Where the WKT that `text` starts with ends, by its brackets alone; NULL if it starts with none. */
const char *wkt_end(slice text);

/* Whether it starts with a type that we read, too: "notes (old)" has the brackets, but is a file's name. */
bool wkt_starts_with_type(slice text);

static inline bool wkt_starts(slice text) {
    return wkt_end(text) != NULL;
}

/* The whole of `text`, which may end in a `#` comment. Z and M are ignored, and an `SRID=...;` is skipped. */
bool shape_read_wkt(reading *in, slice text, shape_input *shape);

#endif
