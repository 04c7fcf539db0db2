/* What every reader of shapes works with, and what it gives. After a failure, `id` is still set if it
 * could be read. */
#ifndef CLI_INPUT_READING_H
#define CLI_INPUT_READING_H

#include "base/report.h"
#include "input/json.h"

/* Everything it points to lives in the arena of the `reading`, or in the tree it was read from. */
typedef struct shape_input {
    collide_spec spec;
    ident id;
    const cJSON *extras; /* an object of the shape's other keys, or NULL; the short form gives strings */
} shape_input;

/* What the readers of one record share. */
typedef struct reading {
    arena *memory;
    report *log; /* gets the warnings */
    place where; /* the start of the record */
    problem why; /* set when a reader returns false */
} reading;

#endif
