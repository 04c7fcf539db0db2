/* The one table of the keys that mean something in a record, be that JSON, a row or a short form; the table
 * of shape types; and the layouts by which keys alone tell a type. */
#ifndef CLI_BASE_KEYS_H
#define CLI_BASE_KEYS_H

#include "base/memory.h"

/* clang-format off */
typedef enum key_id {
    KEY_UNKNOWN,
    KEY_TYPE, KEY_ID, KEY_PART, KEY_CRS, KEY_PROPERTIES,
    KEY_ANGLE, KEY_PIVOT, KEY_MOVE, KEY_SPIN, KEY_GROW,
    KEY_FILL_RULE, KEY_DATA, KEY_PARTS, KEY_POINTS, KEY_HOLES,
    /* Numbers: those of the types, and those of the layouts. */
    KEY_X, KEY_Y, KEY_CX, KEY_CY, KEY_W, KEY_H, KEY_R, KEY_RX, KEY_RY, KEY_X1, KEY_Y1, KEY_X2, KEY_Y2,
    KEY_AX, KEY_AY, KEY_DX, KEY_DY, KEY_VX, KEY_VY, KEY_T, KEY_FROM, KEY_TO,
    KEY_LEFT, KEY_TOP, KEY_RIGHT, KEY_BOTTOM, KEY_XMIN, KEY_YMIN, KEY_XMAX, KEY_YMAX, KEY_DIAMETER,
    KEY_LON, KEY_LAT,
    KEY_GEOMETRY, KEY_SHAPE, KEY_COORDINATES, KEY_BBOX,
    KEY_A, KEY_B, KEY_EXPECT, KEY_TOLERANCE,
    /* What other programs call our keys, and misspellings. Units and origins differ, so none is applied. */
    KEY_LIKE_ANGLE, KEY_LIKE_PIVOT, KEY_LIKE_MOVE, KEY_LIKE_DX, KEY_SCALE, KEY_TRANSFORM, KEY_LIKE_TOLERANCE,
    KEY_COUNT,
} key_id;
/* clang-format on */

typedef uint64_t key_set;

#define KEY_BIT(key) (UINT64_C(1) << (key))
#define KEY_RANGE(first, last) (KEY_BIT(last) - KEY_BIT(first) + KEY_BIT(last))
#define POSE_KEYS KEY_RANGE(KEY_ANGLE, KEY_GROW)
#define NUMBER_KEYS KEY_RANGE(KEY_X, KEY_LAT)

static inline bool key_is_in(key_id key, key_set set) {
    return set >> key & 1;
}

/* By any of its spellings, in any letter case and padding. */
key_id key_named(slice name);
key_id key_of_text(const char *name);

/* Its usual spelling. */
const char *key_name(key_id key);

typedef struct key_layout {
    collide_kind kind;
    key_id keys[4]; /* in the order of the type's values */
    key_set needs;  /* the same keys */
    key_set unless; /* with one of these, the record is more likely a larger shape that lacks a key */
} key_layout;

/* The first layout whose keys are all there, or NULL. `as` is NULL, or the kind that the user has given. */
const key_layout *layout_of(key_set present, const collide_kind *as);

/* A key that the most nearly complete layout lacks, or KEY_UNKNOWN. */
key_id layout_lacks(key_set present);

/* The library keeps its own names for its messages, and tests/cli/test_shape_types.c holds the two alike. */
typedef struct shape_type {
    word name;
    collide_kind kind;
    unsigned required, count; /* of `keys`; those after `required` come all together or not at all */
    key_id keys[7];           /* of collide_spec.values; or, if `count` is 0, the one that holds the shape */
} shape_type;

/* By collide_kind, and by collide_fill_rule, whose default has no name. */
extern const shape_type shape_types[COLLIDE_PATH + 1];
extern const char *const fill_rule_names[COLLIDE_FILL_NONE + 1];

/* NULL if there is none of that name. */
const shape_type *shape_type_named(word name);

/* All keys of its own, with `holes` or `fill_rule`. */
key_set shape_type_keys(const shape_type *type);

/* Such as "ray:x,y[,dx,dy]". */
const char *shape_type_form(arena *memory, const shape_type *type);

/* Takes a known type and its colon off the text; or else returns NULL and takes nothing. */
const shape_type *shape_type_take(slice *text);

static inline bool shape_starts_with_type(slice text) {
    return shape_type_take(&text) != NULL;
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

/* These take off the text a type's name, with any Z or M after it; and `SRID=...;`, giving its value. */
const geometry_type *wkt_take_type(slice *text);
slice wkt_take_srid(slice *text);

/* Whether a bracket or EMPTY follows the type. */
bool wkt_starts(slice text, bool of_any_type);

static inline bool wkt_starts_with_type(slice text) {
    return !shape_has_early_colon(text) && wkt_starts(text, false);
}

#endif
