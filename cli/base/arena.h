/* Memory that is handed out piece by piece and taken back all at once. All zeros is an empty arena. */
#ifndef CLI_BASE_ARENA_H
#define CLI_BASE_ARENA_H

#include "base/fatal.h"

typedef struct arena {
    struct arena_block *newest;
    char *next;
    size_t left;
} arena;

bool arena_grow(arena *memory, size_t needed);

/* Uninitialised, and aligned for doubles and pointers. NULL when memory runs out. */
static inline void *arena_try(arena *memory, size_t size) {
    size_t rounded = size ? (size + 7) & ~(size_t)7 : 8;
    if (rounded < size || (rounded > memory->left && !arena_grow(memory, rounded)))
        return NULL;
    void *taken = memory->next;
    memory->next += rounded;
    memory->left -= rounded;
    return taken;
}

/* The same for an array; running out of memory is fatal. */
static inline void *arena_take(arena *memory, size_t count, size_t size) {
    size_t total = 0;
    void *taken = __builtin_mul_overflow(count, size, &total) ? NULL : arena_try(memory, total);
    if (!taken)
        out_of_memory();
    return taken;
}

/* The same array with room for one more item. It must have grown by this function alone, from NULL. */
void *arena_extend(arena *memory, void *items, size_t count, size_t size);

/* A copy of `length` bytes with a NUL after them. */
char *arena_text(arena *memory, const char *bytes, size_t length);

/* Takes everything back, keeping one small block for the next use. */
void arena_reset(arena *memory);
void arena_free(arena *memory);

#endif
