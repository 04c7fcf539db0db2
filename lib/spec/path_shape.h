/* Builds the shape of a path, and of the kinds that are shorthand for one. */
#ifndef COLLIDE_SPEC_PATH_SHAPE_H
#define COLLIDE_SPEC_PATH_SHAPE_H

#include "shape/shape.h"

collide_status path_check_commands(const collide_path *path, collide_error *error);

/* That, and what one shape asks of its path. */
collide_status path_check(const collide_path *path, collide_fill_rule fill_rule, collide_error *error);

/* Of what path_scale gives. */
collide_status path_check_scale(double scale, collide_error *error);

/* From checked commands, with the description's angle. On failure there is nothing to free. */
collide_status path_build(const collide_spec *spec, const collide_path *path, collide_fill_rule fill_rule,
                          Shape *shape, collide_error *error);

/* An arc, or a sector of less than a full turn. */
collide_status arc_build(const collide_spec *spec, Shape *shape, collide_error *error);

/* Its radius is positive, and less than half of each side. */
collide_status roundrect_build(const collide_spec *spec, Aabb box, double radius, Shape *shape,
                               collide_error *error);

#endif
