/* The shortcut for a character: a short, straight move of a solid convex shape among convex pieces. */
#ifndef COLLIDE_SCENE_HULL_CAST_H
#define COLLIDE_SCENE_HULL_CAST_H

#include "scene/scene.h"

/* Gives union_cast's answer, or returns false to decline. */
bool hull_cast(const Scene *scene, const Shape *mover, const collide_search *search, collide_hit *first);

#endif
