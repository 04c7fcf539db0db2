#ifndef COLLIDE_SPEC_REPAIR_H
#define COLLIDE_SPEC_REPAIR_H

#include "shape/shape.h"

/* From the checked description of a polygon whose rings were refused. On failure there is nothing to free. */
collide_status repair_build(const collide_spec *spec, Shape *shape, collide_error *error);

#endif
