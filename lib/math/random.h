/* Knuth's linear congruential generator, for pivots and priorities. No answer depends on its numbers. */
#ifndef COLLIDE_MATH_RANDOM_H
#define COLLIDE_MATH_RANDOM_H

#include <stdint.h>

static inline uint32_t random_next(uint64_t *state) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*state >> 32);
}

#endif
