/* Stands between the library and malloc, through the linker's --wrap. */
#ifndef ALLOCATION_ALLOCATOR_H
#define ALLOCATION_ALLOCATOR_H

#include <stdbool.h>
#include <stddef.h>

/* Allocation number `index` from now, counted from 0, fails. With `lasting`, so do all after it. */
void allocator_fail_at(size_t index, bool lasting);

/* Ends the failures, and tells whether there was one. */
bool allocator_recover(void);

/* Blocks allocated and not yet freed. */
long allocator_live_blocks(void);

#endif
