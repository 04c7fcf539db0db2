/* The one table of shape types and their keys, behind the short form, JSON in and out, and --help.
 * The library keeps its own names for its messages, and tests/cli/test_shape_types.c holds the two alike. */
#ifndef CLI_BASE_SHAPE_TYPES_H
#define CLI_BASE_SHAPE_TYPES_H

#include <stdbool.h>

#include "base/buffer.h"
#include "base/text.h"
#include "collide.h"

enum {
    SHAPE_TYPE_COUNT = COLLIDE_PATH + 1
};

typedef struct shape_type {
    word name;
    collide_kind kind;
    unsigned required, count; /* of `keys`; those after `required` come all together or not at all */
    word keys[7]; /* the names of collide_spec.values; none if it takes `points`, `parts` or `d` */
} shape_type;

/* Indexed by collide_kind. */
extern const shape_type shape_types[SHAPE_TYPE_COUNT];

/* Indexed by collide_fill_rule. The default has no name. */
extern const char *const fill_rule_names[COLLIDE_FILL_NONE + 1];

/* NULL if there is none of that name. */
const shape_type *shape_type_named(const word *name);

/* Such as "ray:x,y[,dx,dy]". */
void shape_type_write_form(buffer *out, const shape_type *type);

/* The quick case of the next: a name of up to 7 letters, spelt as in the table. Takes it and its colon off
 * the text; or else returns NULL and takes nothing. */
const shape_type *shape_type_take_plain(slice *text);

/* NULL unless text starts with a known type and a colon. */
const shape_type *shape_type_at_start(slice text);

static inline bool shape_starts_with_type(slice text) {
    return shape_type_at_start(text) != NULL;
}

#endif
