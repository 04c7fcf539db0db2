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
