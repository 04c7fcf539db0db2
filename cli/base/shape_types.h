/* The one table of shape types and their keys, behind the short form, JSON in and out, and --help.
 * The library keeps its own names for its messages, and tests/cli/test_shape_types.c holds the two alike. */
#ifndef CLI_BASE_SHAPE_TYPES_H
#define CLI_BASE_SHAPE_TYPES_H

#include <stdbool.h>

#include "base/keys.h"
#include "base/messages.h"
#include "collide.h"

enum {
    SHAPE_TYPE_COUNT = COLLIDE_PATH + 1
};

typedef struct shape_type {
    word name;
    collide_kind kind;
    unsigned required, count; /* of `keys`; those after `required` come all together or not at all */
    key_id keys[7];           /* of collide_spec.values; or, if `count` is 0, the one that holds the shape */
} shape_type;

/* Indexed by collide_kind. */
extern const shape_type shape_types[SHAPE_TYPE_COUNT];

/* Indexed by collide_fill_rule. The default has no name. */
extern const char *const fill_rule_names[COLLIDE_FILL_NONE + 1];

/* NULL if there is none of that name. */
const shape_type *shape_type_named(const word *name);

/* The same, and the reason, which offers a type that is near. */
const shape_type *shape_type_read(slice name, problem *why);

/* Refuses with "expected rect:x,y,w,h, found 3 numbers". */
bool shape_refuse_count(const shape_type *type, size_t found, problem *why);

/* All keys of its own, with `holes` or `fill_rule`. */
key_set shape_type_keys(const shape_type *type);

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

/* A quick sign of a short form, which most have and no other shape does. */
static inline bool shape_has_early_colon(slice text) {
    return slice_length(text) >= LANE_COUNT && swar_equal(swar_load(text.start), ':');
}

typedef enum geometry_kind {
    GEOMETRY_POINT,
    GEOMETRY_LINE,
    GEOMETRY_POLYGON,
    GEOMETRY_ARCS,   /* each through three positions */
    GEOMETRY_CURVES, /* lines and arcs, end to end */
    GEOMETRY_REGION, /* a polygon whose rings may be curves */
    GEOMETRY_ANY,    /* each part names its own type */
} geometry_kind;

/* A type of Simple Features, as WKT and GeoJSON both spell them. */
typedef struct geometry_type {
    const char *name;
    geometry_kind kind; /* of each part */
    bool is_multi, is_only_wkt;
} geometry_type;

/* In any letter case. NULL if there is none. */
const geometry_type *geometry_type_named(slice name);

/* These take off the text a type's name, with any Z or M after it; and `SRID=...;`, whose value may be empty.
 */
const geometry_type *wkt_take_type(slice *text);
slice wkt_take_srid(slice *text);

/* Whether a bracket or EMPTY follows the type. */
bool wkt_starts(slice text, bool of_any_type);

static inline bool wkt_starts_with_type(slice text) {
    return !shape_has_early_colon(text) && wkt_starts(text, false);
}

#endif
