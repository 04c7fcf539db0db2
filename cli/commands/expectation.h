/* What a pair's "expect" and "tolerance" say about its answer. */
#ifndef CLI_COMMANDS_EXPECTATION_H
#define CLI_COMMANDS_EXPECTATION_H

#include <stdbool.h>

#include "base/fields.h"
#include "shape/pair.h"

typedef struct expected_field {
    const cJSON *as_written; /* NULL if nothing is expected; a JSON null if it must be left out */
    field_value value;
} expected_field;

typedef struct expectation {
    expected_field fields[ANSWER_FIELD_COUNT]; /* in the order of answer_fields */
    collide_fields named;
    const cJSON *met; /* the `a` that a cast must name, a JSON null for none; or NULL */
    bool has_tolerance;
    double tolerance;
} expectation;

bool expectation_read(reading *in, const pair_input *pair, expectation *expected);

/* Whether a shape's name is the one that is written, if one is. */
bool expectation_names(const cJSON *written, ident name, arena *memory);

/* Whether the result has the field as expected. `floor` is the name of the shape in that field. */
bool expectation_is_met(const expectation *expected, const answer_field *field, const collide_result *result,
                        ident floor, reading *in);

#endif
