/* Sends a pair to its closed-form kernel, or else to the general path. */
#ifndef COLLIDE_PAIR_DISPATCH_H
#define COLLIDE_PAIR_DISPATCH_H

#include "query/query.h"

enum {
    CLOSED_FORM_FIELDS =
        COLLIDE_FIELDS_DEFAULT | COLLIDE_FIELD_CLOSEST | COLLIDE_FIELD_AREA | COLLIDE_FIELD_IOU
};

/* Sets everything in the result but `hit`. Several queries may share the budget. */
PairQuery pair_answer;

/* The same by the kernels alone. False if they decline; `scale` is set either way. */
bool pair_closed_form(const Shape *a, const Shape *b, collide_fields wanted, collide_result *result);

#endif
