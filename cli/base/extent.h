/* The bounding box of points that come one by one. */
#ifndef CLI_BASE_EXTENT_H
#define CLI_BASE_EXTENT_H

#include <math.h>

#include "collide.h"

typedef struct extent {
    collide_vec min, max;
} extent;

#define EMPTY_EXTENT ((extent){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

static inline void extent_add(extent *box, collide_vec point) {
    box->min = (collide_vec){fmin(box->min.x, point.x), fmin(box->min.y, point.y)};
    box->max = (collide_vec){fmax(box->max.x, point.x), fmax(box->max.y, point.y)};
}

static inline collide_rect extent_rect(extent box) {
    return (collide_rect){box.min.x, box.min.y, box.max.x - box.min.x, box.max.y - box.min.y};
}

#endif
