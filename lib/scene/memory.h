/* A large scene spends more time waiting for memory than computing. */
#ifndef COLLIDE_SCENE_MEMORY_H
#define COLLIDE_SCENE_MEMORY_H

#include "shape/shape.h"

/* Like malloc, for an array that will be written in full. NULL if its size overflows. */
void *allocate_array(size_t count, size_t item_size);

/* These start to load what will soon be read. They are macros because gcc drops calls to a function that only
 * prefetches. */
#define PREFETCH(address) __builtin_prefetch(address)
#define PREFETCH_BOUNDS(shape) (PREFETCH(shape), PREFETCH(&(shape)->bounds.max.y))

#endif
