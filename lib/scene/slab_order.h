/* Orders long shapes so that neighbours in the order fit into one narrow oriented box. */
#ifndef COLLIDE_SCENE_SLAB_ORDER_H
#define COLLIDE_SCENE_SLAB_ORDER_H

#include "scene/tree.h"

typedef struct LongItem {
    Slabs slabs;
    double key; /* working space */
    Tag tag;
    uint32_t group;
} LongItem;

/* For finite slabs that are sorted by group, as they remain. */
void order_by_splitting(LongItem *items, size_t count);

/* By group, then direction, then side by side, which is all that endless slabs need. */
void order_by_direction(LongItem *items, size_t count);

#endif
