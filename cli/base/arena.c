#include "base/arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Under AddressSanitizer every piece is a block of its own, so that running over its end is seen. */
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SHARE_BLOCKS 0
#endif
#elif defined(__SANITIZE_ADDRESS__)
#define SHARE_BLOCKS 0
#endif
#ifndef SHARE_BLOCKS
#define SHARE_BLOCKS 1
#endif

enum {
    FIRST_BLOCK = 64 << 10,
    LARGEST_SHARED_BLOCK = 4 << 20,
};

struct arena_block {
    struct arena_block *older;
    size_t size;
    double bytes[];
};

static size_t next_block_size(const arena *memory, size_t needed) {
    size_t size = memory->newest ? memory->newest->size * 2 : FIRST_BLOCK;
    if (size > LARGEST_SHARED_BLOCK)
        size = LARGEST_SHARED_BLOCK;
    return SHARE_BLOCKS && size > needed ? size : needed;
}

static void start_block(arena *memory, struct arena_block *block) {
    memory->newest = block;
    memory->next = block ? (char *)block->bytes : NULL;
    memory->left = block ? block->size : 0;
}

bool arena_grow(arena *memory, size_t needed) {
    size_t size = next_block_size(memory, needed);
    struct arena_block *block = size < SIZE_MAX / 2 ? malloc(sizeof *block + size) : NULL;
    if (!block)
        return false;
    block->older = memory->newest;
    block->size = size;
    start_block(memory, block);
    return true;
}

void *arena_extend(arena *memory, void *items, size_t count, size_t size) {
    if ((count & (count - 1)) != 0) /* full at each power of two */
        return items;
    void *larger = arena_take(memory, count ? 2 * count : 1, size);
    return count ? memcpy(larger, items, count * size) : larger;
}

char *arena_text(arena *memory, const char *bytes, size_t length) {
    char *copy = arena_take(memory, length + 1, 1);
    memcpy(copy, bytes, length);
    copy[length] = '\0';
    return copy;
}

void arena_reset(arena *memory) {
    struct arena_block *block = memory->newest;
    while (block && (block->older || block->size != FIRST_BLOCK)) {
        struct arena_block *older = block->older;
        free(block);
        block = older;
    }
    start_block(memory, block);
}

void arena_free(arena *memory) {
    arena_reset(memory);
    free(memory->newest);
    start_block(memory, NULL);
}
