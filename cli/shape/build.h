/* Builds a described shape of any kind through the library. */
#ifndef CLI_SHAPE_BUILD_H
#define CLI_SHAPE_BUILD_H

#include "records/reading.h"

/* NULL and in->why on failure. `storage` may be NULL, and need not be used. Unless that is refused, each
 * polygon that needs it is repaired and counted. */
collide_shape *build_shape(reading *in, const shape_input *shape, collide_storage *storage);

/* The same for a shape whose polygons build_shape has accepted before: no repair is counted twice. */
collide_shape *rebuild_shape(const shape_input *shape, problem *why);

/* An accepted shape, with each polygon that needs a repair replaced by the path of its repaired outline. */
shape_input shape_as_repaired(arena *memory, const shape_input *shape);

/* Prints the one warning that counts the repairs of the run, if there were any. */
void warn_of_repairs(void);

/* Maps a still shape in place, and leaves the arrays that it shared untouched. It keeps its kind where the
 * image has one, and else becomes a path, as a slanted capsule does. */
bool shape_transform(reading *in, shape_input *shape, collide_affine map);

#define IDENTITY_MAP ((collide_affine){1, 0, 0, 1, 0, 0})

static inline collide_affine translation(collide_vec by) {
    return (collide_affine){1, 0, 0, 1, by.x, by.y};
}

#endif
