/* The image of a described shape under an affine map. */
#ifndef CLI_INPUT_SHAPE_TRANSFORM_H
#define CLI_INPUT_SHAPE_TRANSFORM_H

#include "input/reading.h"

/* Maps a still shape in place, and leaves the arrays that it shared untouched. It keeps its kind where the
 * image has one, and else becomes a path, as a slanted capsule does. */
bool shape_transform(reading *in, shape_input *shape, collide_affine map);

#define IDENTITY_MAP ((collide_affine){1, 0, 0, 1, 0, 0})

static inline collide_affine translation(collide_vec by) {
    return (collide_affine){1, 0, 0, 1, by.x, by.y};
}

#endif
