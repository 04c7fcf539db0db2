/* The broad phase: finds the pairs of shapes whose bounds come near each other, by descending two trees
 * together. */
#ifndef COLLIDE_SCENE_JOIN_H
#define COLLIDE_SCENE_JOIN_H

#include "scene/scene.h"

enum {
    JOIN_BATCH = 256
};

/* A leaf of each tree. */
typedef struct LeafPair {
    uint32_t a, b;
} LeafPair;

typedef struct Batch {
    const SceneTree *a, *b;
    size_t count;
    LeafPair items[JOIN_BATCH];
} Batch;

/* Pairs are handed over in batches, so that the taker can wait for all their shapes at once. */
typedef struct Join {
    bool (*take)(void *context, const Batch *batch); /* false ends the join */
    void *context;
    double margin;
    bool on_globe;        /* the margin is then a globe_bound */
    size_t share, shares; /* as in collide_search */
} Join;

/* These return false if `take` has ended the join. */

/* Each pair once, in either order. */
bool join_within(const Join *join, const SceneTree *tree);

bool join_between(const Join *join, const SceneTree *a, const SceneTree *b);

/* Every tree of the scene, as A, with one tree. */
bool join_scene(const Join *join, const Scene *a, const SceneTree *b);

/* The same with the lone shape of a search, which has these bounds. `slabs` may be NULL. */
bool join_lone(const Join *join, const Scene *scene, const collide_search *search, const Shape *shape,
               Aabb box, Slabs *slabs);

#endif
