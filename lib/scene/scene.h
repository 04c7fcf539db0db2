/* A scene keeps each shape in the one tree whose order suits it. */
#ifndef COLLIDE_SCENE_SCENE_H
#define COLLIDE_SCENE_SCENE_H

#include "scene/tree.h"

typedef enum TreeKind {
    TREE_COMPACT,
    TREE_LONG, /* slender, and long enough to pass many neighbours */
    TREE_ENDLESS,
    TREE_COUNT,
} TreeKind;

typedef struct collide_scene {
    const Shape **shapes;
    SceneTree trees[TREE_COUNT];
} Scene;

#endif
