/* Seeded sets of shapes, with the scene over them. */
#ifndef SCENE_CROWD_H
#define SCENE_CROWD_H

#include "support/generate.h"

enum {
    CROWD_LIMIT = 600
};

typedef enum crowd_style {
    CROWD_STILL,   /* every kind of shape */
    CROWD_MOVING,  /* a third of them move, and a few spin */
    CROWD_STRAWS,  /* long and thin, in a few directions and at random */
    CROWD_TILES,   /* abutting, in decimals that round */
    CROWD_DISTANT, /* small shapes far from the origin, and some huge ones */
    CROWD_STYLES,
} crowd_style;

typedef struct crowd {
    size_t count;
    figure figures[CROWD_LIMIT];
    collide_shape *shapes[CROWD_LIMIT];
    uint32_t groups[CROWD_LIMIT];
    collide_scene *scene;
} crowd;

figure crowd_figure(rng *random, crowd_style style, grain numbers);

/* With one group, the scene is built without any. */
crowd *crowd_new(rng *random, crowd_style style, grain numbers, size_t count, int groups);

void crowd_free(crowd *shapes);

#endif
