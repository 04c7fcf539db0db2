/* A shape's other keys. One that would be taken for a key of the shape stands under "properties", where the
 * options that name a key still find it. */
#ifndef CLI_SHAPE_EXTRAS_H
#define CLI_SHAPE_EXTRAS_H

#include "records/json.h"

/* Puts the members of `aside`, which it takes over, before those that `extras` has under "properties". */
void extras_add_properties(arena *memory, cJSON *extras, cJSON *aside);

/* The same extras, or a copy that has `key` under "properties". They may be NULL. */
const cJSON *extras_set_aside(arena *memory, const cJSON *extras, const char *key);

/* The keys of both, of which either may be NULL. Where they share one, `outer` counts. */
const cJSON *extras_joined(arena *memory, const cJSON *outer, const cJSON *inner);

#endif
