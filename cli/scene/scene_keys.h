/* All that the options make of a shape's keys: its sides, its name, the union that it joins, and the values
 * that are compared or printed. Values are numbered, so that two shapes compare in one step. */
#ifndef CLI_SCENE_SCENE_KEYS_H
#define CLI_SCENE_SCENE_KEYS_H

#include "scene/selection.h"

enum {
    NO_VALUE = 0, /* the number of a missing value, and of null */
};

/* Where each option's keys start in a shape's values; those of --same come first. */
typedef struct key_columns {
    size_t different, kept;
    size_t drawn; /* `name` and `layer`, for a picture */
    size_t count;
} key_columns;

/* One for both sides. Only scene_keys_value may be called by several threads at once. */
typedef struct scene_keys {
    const options *given;
    selection choice;
    key_watch id, merge;
    key_columns columns;
    key_watch *watches; /* one for each column */

    numbering numbers;
    ident *values; /* by number */
    buffer spelling;
    arena memory;
} scene_keys;

scene_keys scene_keys_of(const options *given);

/* Those of `sides` that take the item. */
unsigned scene_keys_select(scene_keys *keys, const scene_item *item, unsigned sides);

/* The value of --id, or else the item's own id; valid until the next call. */
ident scene_keys_name(scene_keys *keys, const scene_item *item);

/* The number of the value that --merge joins the item by, which then replaces *name; or NO_VALUE. */
uint32_t scene_keys_merge(scene_keys *keys, const scene_item *item, ident *name);

/* A number for the parts of an object to be joined by, unlike that of any value. */
uint32_t scene_keys_object(scene_keys *keys, uint32_t object);

void scene_keys_read_values(scene_keys *keys, const scene_item *item, uint32_t *values);

/* One number for all of a shape's values of --same. */
uint32_t scene_keys_group(scene_keys *keys, const uint32_t *values);

static inline ident scene_keys_value(const scene_keys *keys, uint32_t number) {
    return keys->values[number];
}

/* Once all is read: a key that no shape has is an error, and one of --same or --different that only one side
 * has gets a warning. */
void scene_keys_check(scene_keys *keys, report *log);

void scene_keys_free(scene_keys *keys);

#endif
