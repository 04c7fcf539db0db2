/* The boxes of one node's children, laid out so that vector instructions test them all at once. */
#ifndef COLLIDE_SCENE_BLOCK_H
#define COLLIDE_SCENE_BLOCK_H

#include "math/aabb.h"
#include "math/memory.h"
#include "math/simd.h"

enum {
    FANOUT_BITS = 3,
    FANOUT = 1 << FANOUT_BITS,
};

/* An unused place holds NaN, which meets nothing. */
typedef struct Block {
    double min_x[FANOUT], min_y[FANOUT], max_x[FANOUT], max_y[FANOUT];
} Block;

/* A block is four cache lines. */
#define PREFETCH_BLOCK(block)                                                                                \
    (PREFETCH((block)->min_x), PREFETCH((block)->min_y), PREFETCH((block)->max_x), PREFETCH((block)->max_y))

static inline Aabb block_aabb(const Block *block, unsigned place) {
    return (Aabb){{block->min_x[place], block->min_y[place]}, {block->max_x[place], block->max_y[place]}};
}

static inline void block_set(Block *block, unsigned place, Aabb box) {
    block->min_x[place] = box.min.x;
    block->min_y[place] = box.min.y;
    block->max_x[place] = box.max.x;
    block->max_y[place] = box.max.y;
}

static inline Lanes block_lanes(const double *side, unsigned place) {
    return *(const LooseLanes *)(side + place);
}

/* The box around all of them. */
static inline Aabb block_cover(const Block *block) {
    Lanes min_x = lanes_both(INFINITY), min_y = min_x, max_x = -min_x, max_y = max_x;
#pragma GCC unroll 4
    for (unsigned j = 0; j < FANOUT; j += 2) { /* a NaN on the left loses */
        min_x = lanes_min(block_lanes(block->min_x, j), min_x);
        min_y = lanes_min(block_lanes(block->min_y, j), min_y);
        max_x = lanes_max(block_lanes(block->max_x, j), max_x);
        max_y = lanes_max(block_lanes(block->max_y, j), max_y);
    }
    Lanes low = lanes_min(lanes_firsts(min_x, min_y), lanes_seconds(min_x, min_y));
    Lanes high = lanes_max(lanes_firsts(max_x, max_y), lanes_seconds(max_x, max_y));
    return (Aabb){{low[0], low[1]}, {high[0], high[1]}};
}

/* Bit j is set if the block's box j meets `box`. */
static inline unsigned block_meets(const Block *block, Aabb box) {
    unsigned met = 0;
#pragma GCC unroll 4
    for (unsigned j = 0; j < FANOUT; j += 2) {
        Lanes x =
            lanes_max(block_lanes(block->min_x, j) - box.max.x, box.min.x - block_lanes(block->max_x, j));
        Lanes y =
            lanes_max(block_lanes(block->min_y, j) - box.max.y, box.min.y - block_lanes(block->max_y, j));
        met |= lanes_at_least(lanes_both(0), lanes_max(x, y)) << j;
    }
    return met;
}

/* Bit FANOUT * i + j is set if box i of `a` meets box j of `b`, grown by the margin. */
typedef uint64_t BlockJoin(const Block *a, const Block *b, double margin);

BlockJoin block_join_portable;

/* The motion of a box along one axis. */
typedef struct Course {
    double front, back; /* its two sides */
    double reciprocal;  /* of its speed */
    size_t near, far;   /* the offsets in a Block of the sides that it enters and leaves by */
} Course;

/* Along x, and along y. */
void block_courses(const Aabb *box, const Vec *velocity, Course courses[2]);

/* Bit j is set if box j is met between time 0 and the limit, and times[j] is when, or else INFINITY. Bit
 * FANOUT + j is set too if no other is met sooner. */
typedef unsigned BlockCast(const Block *block, const Course courses[2], double limit, double times[FANOUT]);

BlockCast block_cast_portable;

/* The fastest that this processor runs. All give the same bits. */
BlockJoin *block_join_best(void);
BlockCast *block_cast_best(void);

/* For boxes of longitude and latitude: the globe_bound of each to one more, and a join whose margin is such a
 * bound. */
void block_globe_bounds(const Block *block, Aabb box, double bounds[FANOUT]);
unsigned block_meets_on_globe(const Block *block, Aabb box, double margin);
BlockJoin block_join_on_globe;

#endif
