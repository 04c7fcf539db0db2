#include "base/description.h"

#include <string.h>

static void *copy_array(arena *memory, const void *items, size_t count, size_t size) {
    return count ? memcpy(arena_take(memory, count, size), items, count * size) : NULL;
}

shape_input shape_path_of(arena *memory, const collide_path *path, collide_fill_rule fill_rule) {
    collide_command *commands = copy_array(memory, path->commands, path->count, sizeof *commands);
    return (shape_input){.spec.kind = COLLIDE_PATH, .path = {commands, path->count}, .fill_rule = fill_rule};
}

shape_input shape_copy(arena *memory, const shape_input *shape) {
    const collide_spec *spec = &shape->spec;
    shape_input copy = shape_path_of(memory, &shape->path, shape->fill_rule);
    copy.spec = *spec;
    copy.grow = shape->grow;
    copy.spec.points = copy_array(memory, spec->points, spec->point_count, sizeof *spec->points);

    collide_ring *holes = copy_array(memory, spec->holes, spec->hole_count, sizeof *holes);
    for (size_t i = 0; i < spec->hole_count; i++)
        holes[i].points = copy_array(memory, holes[i].points, holes[i].count, sizeof *holes[i].points);
    copy.spec.holes = holes;

    shape_input *parts = copy_array(memory, shape->parts, shape->part_count, sizeof *parts);
    for (size_t i = 0; i < shape->part_count; i++)
        parts[i] = shape_copy(memory, &shape->parts[i]);
    copy.parts = parts;
    copy.part_count = shape->part_count;
    copy.is_multi = shape->is_multi;
    return copy;
}
