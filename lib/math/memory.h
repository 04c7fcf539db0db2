/* Alignment, huge pages and prefetching: a large scene spends more time waiting for memory than computing. */
#ifndef COLLIDE_MATH_MEMORY_H
#define COLLIDE_MATH_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    CACHE_LINE = 64
};

/* How many bytes lie between an address and the next multiple of `alignment`, a power of two. */
static inline size_t padding_after(const void *address, size_t alignment) {
    return -(uintptr_t)address % alignment;
}

/* Asks for huge pages under a fresh block, which take 512 times fewer faults to fill. Returns the block,
 * which may be NULL. */
void *with_huge_pages(void *memory, size_t size);

/* Like malloc, for an array that will be written in full. NULL if its size overflows. */
void *allocate_array(size_t count, size_t item_size);

/* Like realloc for such an array. On failure it returns the array as it was, and clears *ok. */
void *resize_array(void *items, size_t count, size_t item_size, bool *ok);

/* Frees a block, and returns NULL to put in its place. */
void *released(void *memory);

/* Starts to load what will soon be read. Use it in macros, as gcc drops calls to a function that only
 * prefetches. */
#define PREFETCH(address) __builtin_prefetch(address)

#endif
