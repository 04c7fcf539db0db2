/* The boxes of one node's children, laid out so that vector instructions test them all at once. */
#ifndef COLLIDE_SCENE_BLOCK_H
#define COLLIDE_SCENE_BLOCK_H

#include "math/aabb.h"

enum {
    FANOUT_BITS = 3,
    FANOUT = 1 << FANOUT_BITS,
};

/* An unused place holds NaN, which meets nothing. */
typedef struct Block {
    double min_x[FANOUT], min_y[FANOUT], max_x[FANOUT], max_y[FANOUT];
} Block;

static inline Aabb block_aabb(const Block *block, unsigned place) {
    return (Aabb){{block->min_x[place], block->min_y[place]}, {block->max_x[place], block->max_y[place]}};
}

static inline void block_set(Block *block, unsigned place, Aabb box) {
    block->min_x[place] = box.min.x;
    block->min_y[place] = box.min.y;
    block->max_x[place] = box.max.x;
    block->max_y[place] = box.max.y;
}

/* Bit j is set if the block's box j meets `box`. */
static inline unsigned block_meets(const Block *block, Aabb box) {
    unsigned met = 0;
    for (unsigned j = 0; j < FANOUT; j++)
        met |= (unsigned)((block->min_x[j] <= box.max.x) & (box.min.x <= block->max_x[j]) &
                          (block->min_y[j] <= box.max.y) & (box.min.y <= block->max_y[j]))
               << j;
    return met;
}

/* Bit FANOUT * i + j is set if box i of `a` meets box j of `b`, grown by the margin. */
typedef uint64_t BlockJoin(const Block *a, const Block *b, double margin);

BlockJoin block_join_portable;

/* The fastest that this processor runs. All give the same bits. */
BlockJoin *block_join_best(void);

/* For boxes of longitude and latitude: the globe_bound of each to one more, and a join whose margin is such a
 * bound. */
void block_globe_bounds(const Block *block, Aabb box, double bounds[FANOUT]);
unsigned block_meets_on_globe(const Block *block, Aabb box, double margin);
BlockJoin block_join_on_globe;

#endif
