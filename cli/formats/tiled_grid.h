/* What a Tiled map's orientation means: where objects and cells lie on the screen. */
#ifndef CLI_FORMATS_TILED_GRID_H
#define CLI_FORMATS_TILED_GRID_H

#include "formats/cells.h"

typedef enum orientation {
    ORTHOGONAL,
    ISOMETRIC,
    STAGGERED,
    HEXAGONAL,
    OBLIQUE,
} orientation;

/* From the units of a map's objects to the screen. */
typedef struct projection {
    orientation kind;
    collide_affine map;
    collide_vec skew; /* of an oblique map, in pixels a cell */
} projection;

/* A cell's origin is the bottom left of its bounding box, or on an oblique map its bottom left corner. The
 * tile's image stands there. */
typedef struct tiled_grid {
    collide_vec cell_size;
    lattice places;
    collide_vec corners[6]; /* about the origin; none if cells are upright boxes */
    size_t corner_count;
} tiled_grid;

bool tiled_read_projection(const cJSON *map, projection *screen, problem *why);

/* `rows` is the height of the map, whose left corner is at x = 0. */
projection tiled_isometric(collide_vec cell_size, double rows);

static inline bool is_slanted(const projection *screen) {
    return screen->map.b != 0 || screen->map.c != 0;
}

bool tiled_read_grid(const cJSON *map, const projection *screen, tiled_grid *grid, problem *why);

/* Two members that must be above 0. */
bool tiled_read_size(const cJSON *object, const char *width, const char *height, collide_vec *size,
                     problem *why);

#endif
