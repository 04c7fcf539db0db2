#define _DEFAULT_SOURCE /* for madvise */

#include "math/memory.h"

#include <stdlib.h>

#if defined(__linux__)
#include <sys/mman.h>
#endif

enum {
    HUGE_PAGE = 2 << 20
};

/* Huge pages take 512 times fewer faults to fill. The advice is free to fail. */
void *allocate_array(size_t count, size_t item_size) {
    if (count > SIZE_MAX / item_size)
        return NULL;
    size_t size = count * item_size;
    char *memory = malloc(size);
#if defined(MADV_HUGEPAGE)
    size_t lead = padding_after(memory, HUGE_PAGE);
    if (memory && size >= lead + HUGE_PAGE)
        (void)madvise(memory + lead, (size - lead) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#endif
    return memory;
}
