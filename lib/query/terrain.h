/* Questions that a mover asks of all the shapes around it, as if those that move alike were one. Only the
 * shapes within reach are merged, and the reach grows until the answer lies inside it. */
#ifndef COLLIDE_QUERY_TERRAIN_H
#define COLLIDE_QUERY_TERRAIN_H

#include "query/ground.h"
#include "query/query.h"

typedef struct Terrain Terrain;

typedef enum Gather {
    GATHER_NEAR, /* this and the next leave out what is one-way */
    GATHER_WAY, /* also those that were met on the way, which tell on which side of a thin wall the mover runs
                 */
    GATHER_ONE_WAY,
} Gather;

/* Adds the shapes that may come into a box. Gives the box within which to merge them, which holds that one.
 */
typedef Aabb TerrainGather(const Terrain *terrain, Aabb box, Gather which, ShapeList *shapes);

/* A scene extends this with what its `gather` needs. */
struct Terrain {
    const Shape *mover;
    const Shape *obstacle; /* the first that the mover meets */
    TerrainGather *gather; /* NULL if there is no other */
    PairQuery *answer;     /* for a still pair */
    Budget *budget;
    const collide_character *character; /* or NULL */
};

/* A box around the mover at each of these offsets. */
Aabb terrain_reach(const Terrain *terrain, Aabb offsets);

/* As a TerrainGather, but it replaces the list's shapes. */
Aabb terrain_gather(const Terrain *terrain, Aabb box, Gather which, ShapeList *shapes);

/* The still answer against the shapes that move like the obstacle, or with `of_all` against every shape, as
 * they are at t = 0. */
void terrain_overlap(const Terrain *terrain, bool of_all, collide_fields wanted, collide_result *result);

typedef enum WayOut {
    WAY_FREE,
    WAY_BLOCKED, /* the shortest way leads in through a face, and the mover goes only as far as that */
    WAY_NONE,
} WayOut;

/* Takes the mover, which is at `offset`, out of every shape as it stands at time t. */
WayOut terrain_push_out(const Terrain *terrain, double t, Vec *offset);

#endif
