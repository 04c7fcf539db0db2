#ifndef COLLIDE_PATH_SHAPE_OUTLINE_H
#define COLLIDE_PATH_SHAPE_OUTLINE_H

#include "shape/posed_outline.h"

/* Fills an empty path, which the caller frees. */
collide_status path_of_outline(const PosedOutline *posed, collide_path *path);

#endif
