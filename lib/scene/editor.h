/* Adds, moves and removes the shapes of a scene. */
#ifndef COLLIDE_SCENE_EDITOR_H
#define COLLIDE_SCENE_EDITOR_H

typedef struct SceneEditor SceneEditor;

/* Accepts NULL. */
void editor_free(SceneEditor *editor);

#endif
