/* What a shape's key stands for, in JSON and in the short form alike. */
#ifndef CLI_SHAPE_SHAPE_KEYS_H
#define CLI_SHAPE_SHAPE_KEYS_H

#include "base/shape_types.h"
#include "records/reading.h"
#include "shape/type_name.h"

typedef enum shape_key {
    KEY_TYPE,
    KEY_ID,
    KEY_ANGLE,
    KEY_PIVOT,
    KEY_MOVE,
    KEY_SPIN,
    KEY_POINTS,
    KEY_HOLES,
    KEY_PARTS,
    KEY_DATA,
    KEY_FILL_RULE,
    KEY_FIRST_VALUE, /* and one after it for each further key of the type */
    KEY_EXTRA = KEY_FIRST_VALUE + COUNT_OF(shape_types[0].keys),
} shape_key;

shape_key shape_key_of(const shape_type *type, const word *name);

/* The key that holds the shape itself, for a type without numbered values. */
shape_key shape_key_of_geometry(collide_kind kind);

/* For a key before KEY_FIRST_VALUE. */
const char *shape_key_name(shape_key key);

/* Adds a copy of `member` to the shape's extras, and warns if its key looks as if it was meant to count. */
void shape_keep_extra(reading *in, const cJSON *member, cJSON **extras, const shape_type *type);

/* For an extra key where nothing will use it. Silent if the key has had its warning. */
void shape_warn_of_unused(reading *in, const cJSON *member, const shape_type *type);

/* Warns if the member that gave a rect its x, which may be NULL, is named as a centre. */
void rect_warn_of_centre(reading *in, const cJSON *x);

/* Warns, once a run, if an extra key of a pair looks like a shape's key or like one of `known`. */
void pair_warn_of_extra(reading *in, const cJSON *member, const word *known, size_t count);

/* Whether the readers would use a key, or warn of it, in a shape of any type. That leaves out the everyday
 * words `from`, `to`, `parts` and `d`, which count only in the types that have them. */
bool shape_key_is_known(const char *key);

/* The same, and also whether a shape of this kind has the key. */
bool shape_key_is_taken(collide_kind kind, const char *key);

/* Whether a key gives a position or a size, in this kind or in another. */
bool shape_key_is_geometry(collide_kind kind, const char *key);

#endif
