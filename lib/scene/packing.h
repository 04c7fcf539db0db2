/* Sorts a scene's shapes into its trees, and packs those (bulk loading). */
#ifndef COLLIDE_SCENE_PACKING_H
#define COLLIDE_SCENE_PACKING_H

#include "math/list.h"
#include "scene/kd_order.h"
#include "scene/scene.h"
#include "scene/slab_order.h"

typedef LIST(LongItem, 8) LongList;

/* Working memory. It must stay in place between packer_init and packer_free. */
typedef struct Packer {
    char *box_memory;
    Ranked *finite;
    size_t room; /* of those two, in shapes */
    LongList long_ones, endless;
} Packer;

void packer_init(Packer *packer);
void packer_free(Packer *packer);

/* Makes room for a roster of `count` shapes, of which so many are long and so many endless. */
bool packer_reserve(Packer *packer, size_t count, size_t long_count, size_t endless_count);

/* Fills the trees anew from the roster. At most `most_long` shapes go to the long tree, so it allocates
 * nothing, and cannot fail, if the packer and the trees have the room. */
collide_status packer_fill(Packer *packer, Scene *scene, size_t most_long);

/* The long tree takes a slender shape only if it is longer than its neighbourhood is wide. Ask this first, as
 * reading the shape misses the cache. */
static inline bool box_is_long(Aabb box, double spread) {
    return vec_max_abs(aabb_size(box)) > spread;
}

bool shape_is_slender(const Shape *shape, Slabs *slabs);

#endif
