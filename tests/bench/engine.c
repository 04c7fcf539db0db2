#include "bench/bench.h"

#define DECLARE_BASE(name) extern __typeof__(collide_##name) base_collide_##name __attribute__((weak));
ENGINE_FUNCTIONS(DECLARE_BASE)

#define OF_OURS(name) collide_##name,
#define OF_BASE(name) base_collide_##name,
const engine ENGINES[VERSIONS] = {{ENGINE_FUNCTIONS(OF_OURS)}, {ENGINE_FUNCTIONS(OF_BASE)}};

collide_shape *build_shape(version which, const collide_spec *spec) {
    collide_shape *shape = NULL;
    collide_error error;
    if (ENGINES[which].shape_new(spec, &shape, &error) != COLLIDE_OK)
        give_up("%s", error.message);
    return shape;
}

collide_scene *build_scene(version which, collide_shape *const *shapes, size_t count) {
    collide_scene *scene = NULL;
    if (ENGINES[which].scene_new(&(collide_scene_spec){.shapes = shapes, .count = count}, &scene) !=
        COLLIDE_OK)
        give_up("a scene cannot be built");
    return scene;
}

void free_shapes(version which, collide_shape *const *shapes, size_t count) {
    for (size_t i = 0; i < count; i++)
        ENGINES[which].shape_free(shapes[i]);
}

static collide_vec shifted(collide_vec point, collide_vec by) {
    return (collide_vec){point.x + by.x, point.y + by.y};
}

collide_shape *rebuild_shape(const engine *library, const collide_spec *at_origin,
                             const collide_placement *placement, collide_storage *storage) {
    collide_spec spec = *at_origin;
    collide_vec corners[BODY_MAX_CORNERS];
    for (size_t i = 0; i < spec.point_count; i++)
        corners[i] = shifted(spec.points[i], placement->position);
    spec.points = spec.point_count > 0 ? corners : NULL;
    for (unsigned i = 0; i + 1 < (spec.kind == COLLIDE_RECT ? 2 : spec.value_count); i += 2) {
        spec.values[i] += placement->position.x;
        spec.values[i + 1] += placement->position.y;
    }
    spec.pivot = placement->position;
    spec.angle += placement->angle;
    spec.move = placement->move;
    collide_shape *shape = NULL;
    collide_error error;
    if (library->shape_init(storage, &spec, &shape, &error) != COLLIDE_OK)
        give_up("%s", error.message);
    return shape;
}
