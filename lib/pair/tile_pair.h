/* collide_test for a pair with a tile map in it. */
#ifndef COLLIDE_PAIR_TILE_PAIR_H
#define COLLIDE_PAIR_TILE_PAIR_H

#include "shape/shape.h"

static inline bool pair_has_tiles(const Shape *a, const Shape *b) {
    return a->form == FORM_TILES || b->form == FORM_TILES;
}

collide_status tile_pair_test(const Shape *a, const Shape *b, const collide_query *query,
                              collide_result *result);

#endif
