/* Arcs, sectors and rounded rects, written out as paths. */
#include "spec/path_shape.h"

static collide_command arc_to(Vec to, double radius, bool sweep) {
    return (collide_command){.verb = COLLIDE_ARC_TO, .sweep = sweep, .to = to, .radii = {radius, radius}};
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
        commands[path.count++] =
            arc_to(vec_step(centre, turn_of_degrees(min2(degrees, to)), radius), radius, true);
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
    Vec in = {0, -1};
    collide_command commands[8];
    for (size_t i = 0; i < 4; i++, in = vec_left(in)) {
        Vec corner = aabb_corner(box, (int)i);
        commands[2 * i] = (collide_command){.verb = i ? COLLIDE_LINE_TO : COLLIDE_MOVE_TO,
                                            .to = vec_step(corner, in, -radius)};
        commands[2 * i + 1] = arc_to(vec_step(corner, vec_left(in), radius), radius, true);
    }
    return path_build(spec, &(collide_path){commands, 8}, COLLIDE_FILL_NONZERO, shape, error);
}
