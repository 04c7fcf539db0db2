/* A slider on the hulls of a ground. */
#ifndef COLLIDE_SCENE_HULL_SLIDER_H
#define COLLIDE_SCENE_HULL_SLIDER_H

#include "scene/hull_ground.h"

/* Comes before hull_ground_open. */
void hull_slider_start(HullGround *ground);

/* The faces of a touch that the other hulls leave open: one, or up to two at a corner. */
size_t hull_touch_faces(const HullGround *ground, const HullTouch *touch, Vec move, SlideFace faces[2]);

#endif
