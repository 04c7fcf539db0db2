/* A scene as the terrain of one cast. */
#ifndef COLLIDE_SCENE_SCENE_TERRAIN_H
#define COLLIDE_SCENE_SCENE_TERRAIN_H

#include "query/terrain.h"
#include "scene/scene.h"

/* The mover against one shape of the scene alone. */
typedef struct Meeting {
    const Shape *shape;
    size_t position;
    collide_relation relation;
    bool starts_inside;
    double time;     /* of the overlap, or else of the first touch */
    double earliest; /* they do not touch before this */
} Meeting;

typedef LIST(Meeting, 8) Meetings;

typedef struct SceneTerrain {
    Terrain base;
    const Scene *scene;
    const collide_search *search;
    const Meetings *met;
} SceneTerrain;

/* The shapes that were met on the way belong to the terrain wherever they are, since they tell on which side
 * of a thin wall the mover runs. It sorts them by position. */
SceneTerrain scene_terrain(const Scene *scene, const collide_search *search, const Shape *mover,
                           const Shape *obstacle, Meetings *met, Budget *budget);

#endif
