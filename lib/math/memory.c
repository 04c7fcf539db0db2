#define _DEFAULT_SOURCE /* for madvise */

#include "math/memory.h"

#include <stdlib.h>

#if defined(__linux__)
#include <sys/mman.h>
#endif

enum {
    HUGE_PAGE = 2 << 20
};

/* The advice is free to fail. */
void *with_huge_pages(void *memory, size_t size) {
#if defined(MADV_HUGEPAGE)
    size_t lead = padding_after(memory, HUGE_PAGE);
    if (memory && size >= lead + HUGE_PAGE)
        (void)madvise((char *)memory + lead, (size - lead) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#else
    (void)size;
#endif
    return memory;
}

void *allocate_array(size_t count, size_t item_size) {
    return count <= SIZE_MAX / item_size ? with_huge_pages(malloc(count * item_size), count * item_size)
                                         : NULL;
}

void *resize_array(void *items, size_t count, size_t item_size, bool *ok) {
    void *resized = count <= SIZE_MAX / item_size ? realloc(items, count * item_size) : NULL;
    *ok = *ok && resized;
    return resized ? with_huge_pages(resized, count * item_size) : items;
}

void *released(void *memory) {
    free(memory);
    return NULL;
}
