/* A scene that owns its shapes. */
#ifndef SUPPORT_STAGE_H
#define SUPPORT_STAGE_H

#include "support/figure.h"

enum {
    STAGE_MAX_SHAPES = 256
};

/* It starts from all zeros. */
typedef struct stage {
    collide_shape *shapes[STAGE_MAX_SHAPES];
    size_t count;
    collide_scene *scene; /* built by the first cast */
} stage;

void stage_add(stage *world, figure shape);

/* The parts of a union, each where the whole puts it; any other figure as it is. */
void stage_add_parts(stage *world, const figure *whole);

collide_status stage_cast(stage *world, const figure *mover, collide_query query, collide_result *result);

/* Frees it all, and leaves it empty. */
void stage_clear(stage *world);

#endif
