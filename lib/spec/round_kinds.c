/* Arcs and sectors, written out as paths, and rounded rects. */
#include "shape/rounded.h"
#include "spec/check.h"
#include "spec/path_shape.h"
#include "spec/placing.h"

static collide_command arc_to(Vec to, double radius) {
    return (collide_command){.verb = COLLIDE_ARC_TO, .sweep = true, .to = to, .radii = {radius, radius}};
}

/* It is cut at the quarter turns, where the points are exact. */
collide_status arc_build(const collide_spec *spec, Shape *shape, collide_error *error) {
    const double *values = spec->values, radius = values[2];
    Vec centre = {values[0], values[1]};
    double from = fmod(min2(values[3], values[4]), 360), to = from + min2(fabs(values[4] - values[3]), 360);
    collide_command commands[8] = {
        {.verb = COLLIDE_MOVE_TO, .to = vec_step(centre, turn_of_degrees(from), radius)}};
    collide_path path = {commands, 1};
    double degrees = 90 * floor(from / 90);
    do {
        degrees += 90;
        commands[path.count++] = arc_to(vec_step(centre, turn_of_degrees(min2(degrees, to)), radius), radius);
    } while (degrees < to);
    if (spec->kind == COLLIDE_SECTOR) {
        commands[path.count++] = (collide_command){.verb = COLLIDE_LINE_TO, .to = centre};
        commands[path.count++] = (collide_command){.verb = COLLIDE_CLOSE};
    }
    collide_spec centred = *spec;
    centred.has_pivot = true;
    centred.pivot = spec->has_pivot ? spec->pivot : centre;
    return path_build(&centred, &path, COLLIDE_FILL_CLOSED, shape, error);
}

collide_status roundrect_build(const collide_spec *spec, Aabb box, double radius, Shape *shape,
                               collide_error *error) {
    Placing placing = placing_of(spec, aabb_centre(box));
    CoreCorner corners[4];
    Vec direction = placing.turn;
    for (int i = 0; i < 4; i++, direction = vec_left(direction))
        corners[i] = (CoreCorner){place(&placing, aabb_corner(aabb_grow(box, -radius), i)), direction};
    if (!shape_set_rounded(shape, corners, 4, radius))
        return reject_no_memory(error);
    shape->pivot = placing.pivot;
    return COLLIDE_OK;
}
