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
    X(scene_pairs)                                                                                           \
    X(scene_cast)

/* A function is NULL if the build is older than it. */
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

/* Builds a convex shape at a placement, from a description with its pivot at the origin. */
collide_shape *rebuild_shape(const engine *library, const collide_spec *at_origin,
                             const collide_placement *placement, collide_storage *storage);

/* Puts a shape in its place in the library's fastest way, which for an old one is to build it again. */
static inline collide_shape *enter_place(const engine *library, const collide_shape *built,
                                         const collide_spec *spec, const collide_placement *placement,
                                         collide_storage *storage) {
    collide_shape *shape;
    if (!library->shape_place)
        return rebuild_shape(library, spec, placement, storage);
    library->shape_place(storage, built, placement, &shape);
    return shape;
}

static inline void leave_place(const engine *library, collide_shape *shape) {
    if (!library->shape_place)
        library->shape_free(shape);
}

#endif
