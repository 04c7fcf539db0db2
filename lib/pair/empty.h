/* The answer where a shape has no points. */
#ifndef COLLIDE_PAIR_EMPTY_H
#define COLLIDE_PAIR_EMPTY_H

#include "pair/thresholds.h"

/* They are apart, at no distance, and nothing stops B. */
static inline collide_status answer_empty(const Shape *a, const Shape *b, const collide_query *query,
                                          collide_result *result) {
    collide_fields travel = motion_is_linear(b) ? COLLIDE_FIELD_TRAVEL | COLLIDE_FIELD_NORMALS : 0;
    collide_fields applying = a->moves || b->moves ? COLLIDE_FIELD_START | travel : 0;
    *result = (collide_result){.scale = pair_scale(a, b), .travel = b->move};
    if (!thresholds_are_valid(query))
        return COLLIDE_INVALID;
    result->fields = query->fields & applying;
    return COLLIDE_OK;
}

#endif
