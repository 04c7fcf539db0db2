/* Builds polygons and polylines. */
#ifndef COLLIDE_SPEC_POLY_H
#define COLLIDE_SPEC_POLY_H

#include "shape/outline.h"
#include "spec/placing.h"

/* From a checked description. On failure there is nothing to free. */
collide_status poly_build(const collide_spec *spec, Shape *shape, collide_error *error);

#endif
