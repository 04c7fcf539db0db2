/* Reads one pair: {"id":..,"a":..,"b":..} or the text line `[ID] A B`. A cast has "scene" for "a". */
#ifndef CLI_SHAPE_PAIR_H
#define CLI_SHAPE_PAIR_H

#include <stdbool.h>

#include "shape/read.h"

typedef struct pair_input {
    ident id;
    shape_input shapes[2];
    size_t lines_down[2];            /* where each shape starts in the record */
    const cJSON *expect, *tolerance; /* or NULL */
    const cJSON *scene;              /* NULL unless it is a cast, which has only shapes[1] */
    const cJSON *object;             /* all its keys; NULL for a line of text */
} pair_input;

/* "a" and "b" */
extern const char *const pair_sides[2];

/* Sets in->where. After a failure, `id` is still set if it could be read. */
bool pair_read(reading *in, const record *source, pair_input *pair);

/* NULL and in->why on failure. `storage` may be NULL. */
collide_shape *pair_build_side(reading *in, const pair_input *pair, size_t side, collide_storage *storage);

/* Builds both shapes or neither. `storage` is NULL, or room for two. */
bool pair_build(reading *in, const pair_input *pair, collide_storage *storage, collide_shape *shapes[2]);

#endif
