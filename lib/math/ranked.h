/* Items that are sorted by a whole number. */
#ifndef COLLIDE_MATH_RANKED_H
#define COLLIDE_MATH_RANKED_H

#include <stddef.h>
#include <stdint.h>

typedef struct Ranked {
    uint32_t key;
    uint32_t tag; /* twice the position, and a bit of the caller's */
} Ranked;

/* A stable radix sort. `spare` has room for as many items. */
void sort_by_key(Ranked *items, Ranked *spare, size_t count, unsigned key_bits);

#endif
