/* A scene as the terrain of one cast. */
#ifndef COLLIDE_SCENE_SCENE_TERRAIN_H
#define COLLIDE_SCENE_SCENE_TERRAIN_H

#include "query/footing.h"
#include "query/terrain.h"
#include "scene/scene.h"

static inline bool is_one_way(const collide_search *search, TreeEntry leaf) {
    return search->query.character && entry_bits(leaf).category & search->query.character->one_way;
}

/* `slide` knows no one-way shapes. */
static inline collide_fields cast_fields(const collide_query *query) {
    bool has_one_way = query->character && query->character->one_way;
    return query->fields & ~(collide_fields)(has_one_way ? COLLIDE_FIELD_SLIDE : 0);
}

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
 * of a thin wall the mover runs. */
SceneTerrain scene_terrain(const Scene *scene, const collide_search *search, const Shape *mover,
                           const Shape *obstacle, const Meetings *met, Budget *budget);

/* Adds the shapes that were met, as a TerrainGather would for the box that holds the way. */
Aabb scene_terrain_gather_met(const SceneTerrain *terrain, Aabb way, ShapeList *shapes);

/* The position of the shape that a character stands on. */
size_t scene_terrain_name(const SceneTerrain *terrain, const Character *character, const Footing *footing);

#endif
