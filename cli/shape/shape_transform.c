#include "shape/build.h"

static bool transform_outline(reading *in, shape_input *shape, collide_affine map) {
    collide_shape *built = rebuild_shape(shape, &in->why);
    if (!built)
        return false;
    collide_path outline;
    collide_status status = collide_shape_outline(built, 0, NULL, &outline);
    if (status == COLLIDE_OK)
        status = collide_path_transform(&outline, map);
    if (status == COLLIDE_OK) {
        shape_input image = shape_path_of(in->memory, &outline, COLLIDE_FILL_CLOSED);
        image.id = shape->id;
        image.keys = shape->keys;
        *shape = image;
    }
    collide_path_free(&outline);
    collide_shape_free(built);
    return status == COLLIDE_OK || problem_set_status(&in->why, status);
}

bool shape_transform(reading *in, shape_input *shape, collide_affine map) {
    collide_spec *spec = &shape->spec;
    bool stays_upright = map.b == 0 && map.c == 0 && spec->angle == 0;
    size_t count = spec->point_count;
    for (size_t i = 0; i < spec->hole_count; i++)
        count += spec->holes[i].count;
    if ((spec->kind == COLLIDE_RECT || spec->kind == COLLIDE_BOX) && !stays_upright)
        count = 4;
    collide_vec *points = count ? arena_take(in->memory, count, sizeof *points) : NULL;
    collide_ring *holes = spec->hole_count ? arena_take(in->memory, spec->hole_count, sizeof *holes) : NULL;
    collide_error error;
    if (collide_spec_transform(spec, map, points, holes, &error) == COLLIDE_OK)
        return true;
    if (spec->kind == COLLIDE_CAPSULE || spec->kind >= COLLIDE_ARC)
        return transform_outline(in, shape, map);
    return problem_set(&in->why, "%s", error.message);
}
