/* The answer where a shape has no points. */
#ifndef COLLIDE_PAIR_EMPTY_H
#define COLLIDE_PAIR_EMPTY_H

#include "shape/shape.h"

/* They are apart, at no distance, and nothing stops B. */
static inline void answer_empty(const Shape *a, const Shape *b, const collide_query *query,
                                collide_result *result) {
    collide_fields travel = motion_is_linear(b) ? COLLIDE_FIELD_TRAVEL | COLLIDE_FIELD_NORMALS : 0;
    collide_fields applying = a->moves || b->moves || query->character ? COLLIDE_FIELD_START | travel : 0;
    *result = (collide_result){.scale = pair_scale(a, b), .travel = b->move};
    result->fields = query->fields & applying;
}

#endif
