/* Twins are shapes that were built from the same numbers, as the rows of a table that share an address are.
 * Any query gives them the same answer. */
#ifndef COLLIDE_SCENE_TWINS_H
#define COLLIDE_SCENE_TWINS_H

#include "shape/shape.h"

/* It may miss twins, but never takes others for them. */
bool shapes_are_twins(const Shape *a, const Shape *b);

#endif
