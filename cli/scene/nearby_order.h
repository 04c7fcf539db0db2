/* An order of some shapes in which neighbours in the plane come close together. Searches made in that order
 * find their part of an index still in the cache. */
#ifndef CLI_SCENE_NEARBY_ORDER_H
#define CLI_SCENE_NEARBY_ORDER_H

#include "collide.h"

/* The positions of all the shapes, to be freed. */
uint32_t *nearby_order(collide_shape *const *shapes, size_t count);

#endif
