#include "support/stage.h"

#include <stdlib.h>

#include "support/rewrite.h"

void stage_add(stage *world, figure shape) {
    if (world->scene || world->count == STAGE_MAX_SHAPES)
        abort();
    world->shapes[world->count++] = figure_build(&shape);
}

void stage_add_parts(stage *world, const figure *whole) {
    if (whole->part_count == 0)
        stage_add(world, *whole);
    for (size_t i = 0; i < whole->part_count; i++)
        stage_add(world, figure_placed_part(whole, i));
}

collide_status stage_cast(stage *world, const figure *mover, collide_query query, collide_result *result) {
    collide_scene_spec spec = {.shapes = world->shapes, .count = world->count};
    if (!world->scene && collide_scene_new(&spec, &world->scene) != COLLIDE_OK)
        abort();
    collide_shape *built = figure_build(mover);
    collide_hit first;
    collide_status status =
        collide_scene_cast(world->scene, built, &(collide_search){.query = query}, &first);
    collide_shape_free(built);
    *result = first.result;
    return status;
}

void stage_clear(stage *world) {
    collide_scene_free(world->scene);
    for (size_t i = 0; i < world->count; i++)
        collide_shape_free(world->shapes[i]);
    *world = (stage){0};
}
