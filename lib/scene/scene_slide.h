/* A mover's slide against a whole scene. */
#ifndef COLLIDE_SCENE_SCENE_SLIDE_H
#define COLLIDE_SCENE_SCENE_SLIDE_H

#include "scene/scene.h"

/* Where `mover` gets to, relative to `obstacle`, among the shapes that the search accepts. It is first
 * stopped at time `t`. Adds the slide to `result`, unless something within reach spins or moves unlike
 * `obstacle`. */
collide_status scene_slide(const Scene *scene, const collide_search *search, const Shape *mover,
                           const Shape *obstacle, double t, collide_result *result);

#endif
