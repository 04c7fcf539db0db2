/* Reads one pair: {"id":..,"a":..,"b":..} or the text line `[ID] A B`. */
#ifndef CLI_INPUT_PAIR_INPUT_H
#define CLI_INPUT_PAIR_INPUT_H

#include <stdbool.h>

#include "input/shape_input.h"

typedef struct pair_input {
    ident id;
    shape_input shapes[2];
    size_t lines_down[2];            /* where each shape starts in the record */
    const cJSON *expect, *tolerance; /* or NULL */
} pair_input;

/* "a" and "b" */
extern const char *const pair_sides[2];

/* Sets in->where. After a failure, `id` is still set if it could be read. */
bool pair_read(reading *in, const record *source, pair_input *pair);

/* Builds the two shapes and tests them. Free the result unless this fails. */
bool pair_test(const pair_input *pair, const collide_query *query, collide_result *result, problem *why);

#endif
