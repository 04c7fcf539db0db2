/* The library under test, and an earlier build of it to compare with. bench.mk gives every function of that
 * one the prefix base_, so that both fit in one program. */
#ifndef BENCH_ENGINE_H
#define BENCH_ENGINE_H

#include "collide.h"

/* X(NAME) for each collide_NAME that a row times. */
#define ENGINE_FUNCTIONS(X)                                                                                  \
    X(shape_new)                                                                                             \
    X(shape_init)                                                                                            \
    X(shape_new_union)                                                                                       \
    X(shape_new_path)                                                                                        \
    X(shape_place)                                                                                           \
    X(shape_free)                                                                                            \
    X(test)                                                                                                  \
    X(hits)                                                                                                  \
    X(scene_new)                                                                                             \
    X(scene_free)                                                                                            \
    X(scene_move)                                                                                            \
    X(scene_find)                                                                                            \
    X(scene_pairs)                                                                                           \
    X(scene_cast)

typedef struct engine {
// NOLINTNEXTLINE(bugprone-macro-parentheses): a member's name cannot stand in parentheses
#define ENGINE_MEMBER(name) __typeof__(collide_##name) *name;
    ENGINE_FUNCTIONS(ENGINE_MEMBER)
} engine;

typedef enum version {
    OURS,
    BASE,
    VERSIONS
} version;

extern const engine ENGINES[VERSIONS];

/* Whether the version is linked in. */
static inline bool version_runs(version which) {
    return which < VERSIONS && ENGINES[which].test;
}

/* These give up on any failure. */
collide_shape *build_shape(version which, const collide_spec *spec);
collide_scene *build_scene(version which, collide_shape *const *shapes, size_t count);

void free_shapes(version which, collide_shape *const *shapes, size_t count);

static inline collide_shape *place_shape(const engine *library, const collide_shape *built,
                                         const collide_placement *placement, collide_storage *storage) {
    collide_shape *shape;
    library->shape_place(storage, built, placement, &shape);
    return shape;
}

#endif
