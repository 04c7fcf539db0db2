/* Gives each distinct string of bytes a number, counted from 0. All zeros is an empty numbering. */
#ifndef CLI_BASE_NUMBERING_H
#define CLI_BASE_NUMBERING_H

#include <stdint.h>

#include "base/arena.h"
#include "base/buffer.h"

typedef struct numbering {
    struct numbered *slots;
    size_t count, capacity;
    arena memory;
} numbering;

uint32_t numbering_add(numbering *table, slice key);

/* Several threads may ask at once. */
bool numbering_has(const numbering *table, slice key);

void numbering_free(numbering *table);

#endif
