/* The one table of an answer's fields, behind text, JSON, --fields, --help and `check`. */
#ifndef CLI_BASE_FIELDS_H
#define CLI_BASE_FIELDS_H

#include "base/task.h"

typedef enum field_layout {
    LAYOUT_FLAG,
    LAYOUT_RELATION,
    LAYOUT_CONTAINMENT,
    LAYOUT_NUMBER,
    LAYOUT_POINT,
    LAYOUT_RECT,
    LAYOUT_TWO_POINTS,
    LAYOUT_POINT_SET,  /* `check` takes them in any order */
    LAYOUT_POINT_LIST, /* their order counts */
    LAYOUT_MANIFOLD,   /* x, y and depth of each point, in any order */
    LAYOUT_PATH,
    LAYOUT_SHAPE, /* a position in the scene, which the command knows the name of */
} field_layout;

typedef enum field_rounding {
    ROUND_NOTHING,
    ROUND_LENGTH, /* to significant digits of the pair's scale */
    ROUND_UNIT,   /* to a fixed number of decimals */
    ROUND_RATIO,  /* to significant digits of the value */
} field_rounding;

typedef struct answer_field {
    word name;
    size_t name_length;
    collide_fields bit; /* 0 for those that every answer has */
    field_layout layout;
    field_rounding rounding;
    size_t offset; /* in collide_result */
} answer_field;

enum {
    HIT_FIELD,
    RELATION_FIELD,
    VERDICT_FIELD_COUNT, /* the other fields follow in the order of their bits */
    ANSWER_FIELD_COUNT = VERDICT_FIELD_COUNT + 22,
    /* Of a reach. It has the row after those, and lies where `normals` would. */
    FIELD_ROUTE = COLLIDE_FIELDS_ALL + 1,
};

extern const answer_field answer_fields[ANSWER_FIELD_COUNT + 1];

/* Of the layouts whose value is one of a few names. Each list ends with NULL. */
extern const char *const layout_names[LAYOUT_NUMBER][5];

/* A name, a path, or else numbers: x, y, x, y... for points. */
typedef struct field_value {
    const char *name;
    const double *numbers;
    size_t count;
    const collide_path *path;
} field_value;

/* NULL if there is none of that name. */
const answer_field *field_named(slice name);

/* Says that the name is no field, or no type, and offers one that is near. */
const char *unknown_field(arena *memory, slice name);
const char *unknown_type(arena *memory, slice name);

/* How many numbers make one point of a field that lists some. */
static inline size_t field_point_size(const answer_field *field) {
    return field->layout == LAYOUT_MANIFOLD ? 3 : 2;
}

static inline bool field_is_in(const answer_field *field, collide_fields set) {
    return field->bit == 0 || (field->bit & set) != 0;
}

/* Points into the result, which must have the field. */
field_value field_get(const answer_field *field, const collide_result *result);

#endif
