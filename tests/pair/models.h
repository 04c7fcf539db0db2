/* Random shapes of every kind, unions and paths too, that can be built again at any place. */
#ifndef PAIR_MODELS_H
#define PAIR_MODELS_H

#include "support/generate.h"

/* These follow the kinds of figure. */
enum {
    MODEL_ARC = KIND_COUNT,
    MODEL_SECTOR,
    MODEL_ROUNDRECT,
    MODEL_CONVEX, /* up to 60 corners */
    MODEL_STAR,   /* up to 200 */
    MODEL_SPIRAL,
    MODEL_UNION,
    MODEL_PATH,
    MODEL_COUNT
};

typedef struct model {
    rng seed;
    int kind;
    grain numbers;
} model;

/* Builds the model from numbers that are moved by `offset`. It takes the angle and the motion from
 * `placement`. */
collide_shape *model_build(model source, collide_vec offset, const collide_placement *placement);

#endif
