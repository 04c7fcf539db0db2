/* A raster of the moves that may still be the shortest way out. Line art holds no disc of any size, and has
 * too many crossings to remember, so each proof of an overlap is painted here and then forgotten. */
#ifndef COLLIDE_CONTACT_BLOCKED_GRID_H
#define COLLIDE_CONTACT_BLOCKED_GRID_H

#include "contact/posed_pair.h"

#include <stdlib.h>

typedef struct BlockedGrid {
    const PosedPair *pair;
    struct GridCell *cells; /* NULL until the first painting */
    int half;               /* cells from no move to the edge */
    double side;            /* of a cell */
    double horizon;         /* a move this long is known to be free */
    int ring, place;        /* the next cell to look at, in squares about no move */
    int64_t credit;         /* the steps that it may still spend */
} BlockedGrid;

static inline void blocked_grid_open(BlockedGrid *grid, const PosedPair *pair) {
    grid->pair = pair;
    grid->cells = NULL;
}

static inline void blocked_grid_close(BlockedGrid *grid) {
    free(grid->cells);
}

/* Paints outward from where it stopped, for so many steps and then for as long as that pays, up to `most`. */
void blocked_grid_paint(BlockedGrid *grid, int64_t steps, int64_t most);

/* Whether all these moves overlap, or are longer than one that does not. It must have been painted. */
bool blocked_grid_covers(const BlockedGrid *grid, Aabb moves);

#endif
