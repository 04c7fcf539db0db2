/* The rules that any answer keeps, whatever the shapes: which fields apply, and what they may hold. */
#ifndef SUPPORT_FLAW_H
#define SUPPORT_FLAW_H

#include "support/pairing.h"

bool has_fields(const collide_result *result, collide_fields fields);

/* NULL, or which number is NaN, endless or out of its range. */
const char *flaw_in_values(const collide_result *r);

/* NULL, or the first rule broken by `result`, which was asked for all fields. */
const char *flaw_in_answer(const pairing *pair, const collide_result *result);

#endif
