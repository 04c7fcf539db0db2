/* A scene keeps each shape in the one tree whose order suits it. */
#ifndef COLLIDE_SCENE_SCENE_H
#define COLLIDE_SCENE_SCENE_H

#include "scene/filter.h"

typedef enum TreeKind {
    TREE_COMPACT,
    TREE_LONG, /* slender, and long enough to pass many neighbours */
    TREE_ENDLESS,
    TREE_COUNT,
} TreeKind;

typedef struct collide_scene {
    Roster roster;
    SceneTree trees[TREE_COUNT];
    struct SceneEditor *editor; /* NULL until the first change */
} Scene;

static inline uint64_t scene_category(const Scene *scene, size_t position) {
    return scene->roster.bits ? scene->roster.bits[position].category : DEFAULT_BITS.category;
}

static inline const collide_search *search_or_default(const collide_search *search) {
    static const collide_search default_search = {.query.fields = COLLIDE_FIELDS_DEFAULT};
    return search ? search : &default_search;
}

#endif
