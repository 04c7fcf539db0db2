/* Large outlines for the depth search, and a way to run it with a budget and a pruning of one's choice. */
#ifndef DEPTH_TERRAIN_H
#define DEPTH_TERRAIN_H

#include "contact/penetration.h"
#include "support/rng.h"

/* Any refusal fails the test. */
collide_shape *built(collide_spec spec);

/* Vertices at even angles about `centre`, alternately at two radii, each off by up to `jitter`. */
typedef struct star {
    size_t vertices;
    double radii[2], jitter;
    Vec centre;
} star;

/* The caller frees the points. */
Vec *star_points(rng *random, star form);
collide_shape *star_polygon(rng *random, star form);

/* A fractal coast of radius about 100. */
collide_shape *island(rng *random, size_t vertices, Vec centre);

/* The union of those unit tiles of a square that are not among the one in `empty_one_in` left out. */
collide_shape *tile_level(rng *random, int side, int empty_one_in);

typedef struct way_out {
    Move move;
    int64_t steps;
    double band;
} way_out;

/* B is turned about the origin, unless it has arcs. Shapes that do not overlap get a move of no length. */
way_out find_way_out(const collide_shape *a, const collide_shape *b, Vec turn, double limit, Pruning pruning);

/* Wavy strokes of cubics about 1 long, which start within a third of their length of the origin. They are
 * thin if the width is 0. */
collide_shape *scribbles(rng *random, size_t strokes, size_t curves, double width);

#endif
