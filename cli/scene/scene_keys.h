/* The keys of --same and --different. Their values are numbered, so that two shapes compare in one step. */
#ifndef CLI_SCENE_SCENE_KEYS_H
#define CLI_SCENE_SCENE_KEYS_H

#include "base/numbering.h"
#include "formats/scene_source.h"
#include "run/options.h"

/* One for both sets of a scene. */
typedef struct scene_keys {
    text_list same, different;
    numbering values;
    buffer spelling;
} scene_keys;

static inline size_t scene_keys_count(const scene_keys *keys) {
    return keys->same.count + keys->different.count;
}

/* Returns one number for all the item's --same keys, and fills `differences` with one for each --different
 * key. `seen` has a flag for each key, which is set if the item has it. */
uint32_t scene_keys_number(scene_keys *keys, const scene_item *item, uint32_t *differences, bool *seen);

/* A key that no shape has is an error, and one that only one of two sets has gets a warning. `seen_in_b` is
 * NULL without a second set. */
void scene_keys_check(const scene_keys *keys, const bool *seen_in_a, const bool *seen_in_b, report *log);

void scene_keys_free(scene_keys *keys);

#endif
