/* The rules that any answer keeps, whatever the shapes: which fields apply, and what they may hold. */
#ifndef SUPPORT_FLAW_H
#define SUPPORT_FLAW_H

#include "support/pairing.h"

bool has_fields(const collide_result *result, collide_fields fields);

/* NULL, or which number is NaN, endless or out of its range. */
const char *flaw_in_values(const collide_result *r);

enum {
    TRAVEL_FIELDS = COLLIDE_FIELD_TRAVEL | COLLIDE_FIELD_NORMALS | COLLIDE_FIELD_STUCK,
    /* They cost more than all the others together. */
    COSTLY_FIELDS = COLLIDE_FIELD_COMMON | COLLIDE_FIELD_CLEARANCE | TRAVEL_FIELDS,
};

/* collide_test, but a mover that has no side of a thin wall gets an answer too, with its travel `omitted`. */
collide_status test_any_mover(const collide_shape *a, const collide_shape *b, collide_fields fields,
                              collide_result *result);

/* NULL, or the first rule broken by `result`, which was asked for all fields but perhaps the costly ones. */
const char *flaw_in_answer(const pairing *pair, const collide_result *result);

/* The same for the costly ones, if it was asked for those too. */
const char *flaw_in_costly_fields(const pairing *pair, const collide_result *r);

#endif
