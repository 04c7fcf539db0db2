/* Finds the pairs of shapes whose bounds come near each other, by descending two trees together. */
#ifndef COLLIDE_SCENE_JOIN_H
#define COLLIDE_SCENE_JOIN_H

#include "scene/scene.h"

enum {
    JOIN_BATCH = 64
};

typedef struct Candidate {
    const Shape *a, *b;
    size_t a_position, b_position;
} Candidate;

/* Fill the first five members and leave the rest zero. Candidates are handed over in batches, so that their
 * shapes are in the cache by then. */
typedef struct Join {
    bool (*take)(void *context, const Candidate *candidate); /* false ends the join */
    void *context;
    double margin;
    size_t share, shares; /* as in collide_search */

    bool ended;
    bool swapped;      /* the tree that is shared out is B */
    size_t first, end; /* this share's shapes of that tree */
    size_t waiting;
    Candidate batch[JOIN_BATCH];
} Join;

/* Each pair once, in either order. */
void join_within(Join *join, const Tree *tree);

void join_between(Join *join, const Tree *a, const Tree *b);

/* Every tree of the scene, as A, with one tree. */
void join_scene(Join *join, const Scene *a, const Tree *b);

#endif
