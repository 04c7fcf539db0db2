/* Questions that a mover asks of all the shapes around it, as if those that move alike were one. Only the
 * shapes within reach are merged, and the reach grows until the answer lies inside it. */
#ifndef COLLIDE_QUERY_TERRAIN_H
#define COLLIDE_QUERY_TERRAIN_H

#include "query/ground.h"
#include "query/query.h"

typedef struct Terrain Terrain;

/* Adds the shapes that may come into a box. */
typedef void TerrainGather(const Terrain *terrain, Aabb box, ShapeList *shapes);

/* A scene extends this with what its `gather` needs. */
struct Terrain {
    const Shape *mover;
    const Shape *obstacle; /* the first that the mover meets */
    TerrainGather *gather; /* NULL if there is no other */
    PairQuery *answer;     /* for a still pair */
    Budget *budget;
};

/* The still answer against the shapes that move like the obstacle, or with `of_all` against every shape, as
 * they are at t = 0. */
void terrain_overlap(const Terrain *terrain, bool of_all, collide_fields wanted, collide_result *result);

/* Adds those of slide, travel and normals that are wanted and apply, to the result of a sweep whose `start`
 * and `relation` are set. `t` is when the mover is first stopped. */
void terrain_move(const Terrain *terrain, double t, collide_fields wanted, collide_result *result);

#endif
