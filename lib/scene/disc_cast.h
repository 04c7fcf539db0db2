/* A shortcut for the commonest casts: a ray, a point or a circle that clearly meets nothing, or clearly
 * strikes one convex shape before it comes near any other. It gives union_cast's answer, or returns false and
 * leaves `first` as it was. */
#ifndef COLLIDE_SCENE_DISC_CAST_H
#define COLLIDE_SCENE_DISC_CAST_H

#include "scene/scene.h"

bool disc_cast(const Scene *scene, const Shape *mover, const collide_search *search, collide_hit *first);

#endif
