/* The general path of a cast: it answers as the pair would whose A is the union of the scene. */
#ifndef COLLIDE_SCENE_UNION_CAST_H
#define COLLIDE_SCENE_UNION_CAST_H

#include "scene/scene.h"

/* For checked arguments, and a hit that names no shape and holds no field. It sets all of that but `status`.
 */
collide_status union_cast(const Scene *scene, const Shape *mover, const collide_search *search,
                          collide_hit *first);

#endif
