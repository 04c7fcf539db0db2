/* A random level that a character can walk from end to end, with y up. It is built in one piece and as tiles.
 */
#ifndef SUPPORT_COURSE_H
#define SUPPORT_COURSE_H

#include "collide.h"
#include "support/rng.h"

#define COURSE_STEP 0.3    /* no ledge on the way is higher */
#define COURSE_LANDING 1.5 /* the level stretch at each end */
#define COURSE_PIPE 2.0    /* the radius of a quarter pipe */

enum {
    COURSE_MAX_EDGES = 96,
    COURSE_MAX_SHAPES = 512,
    COURSE_ONE_WAY = 2, /* the category of the shelves */
};

/* What lies beyond a landing. A high wall stands behind each. */
typedef enum course_end {
    END_WALL,
    END_STEEP,
    END_LEDGE, /* a little higher than a step */
    END_PIPE,
} course_end;

typedef struct course_scene {
    collide_shape *shapes[COURSE_MAX_SHAPES]; /* the solid ones first */
    collide_bits bits[COURSE_MAX_SHAPES];
    size_t count;
    collide_scene *scene;
} course_scene;

typedef struct course {
    collide_affine frame;                      /* to the world */
    collide_command surface[COURSE_MAX_EDGES]; /* from left to right */
    size_t edge_count;
    collide_vec ends[2]; /* the feet of the barriers */
    course_end barriers[2];
    course_scene whole, tiles; /* the first shape of the whole is all that is solid */
} course;

/* With `on_grid`, all lengths are round. */
void course_build(course *level, rng *random, bool has_curves, bool on_grid, collide_affine frame);
void course_free(const course *level);

#endif
