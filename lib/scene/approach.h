/* Visits the shapes in the way of something that moves in a straight line, roughly nearest first. */
#ifndef COLLIDE_SCENE_APPROACH_H
#define COLLIDE_SCENE_APPROACH_H

#include "scene/scene.h"

typedef struct Approach {
    Aabb box; /* these two bound what moves, at time 0 */
    Slabs slabs;
    Slabs swept; /* bounds it at all times */
    Vec velocity;
    const collide_search *search; /* only the shapes that it lets through are visited */
    double limit; /* shapes that cannot be reached by this time are skipped; `visit` may lower it */
    void (*visit)(void *context, TreeEntry leaf, double earliest);
    void *context;
} Approach;

void approach_scene(const Approach *approach, const Scene *scene);

#endif
