/* A pair whose B is a character. */
#ifndef COLLIDE_PAIR_CHARACTER_PAIR_H
#define COLLIDE_PAIR_CHARACTER_PAIR_H

#include "shape/shape.h"

/* collide_test for a query that has a valid character. On failure there is nothing to free. */
collide_status character_pair_test(const Shape *a, const Shape *b, const collide_query *query,
                                   collide_result *result);

#endif
