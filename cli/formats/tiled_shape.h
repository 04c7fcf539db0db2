/* Turns a Tiled object into the shape that the editor shows. */
#ifndef CLI_FORMATS_TILED_SHAPE_H
#define CLI_FORMATS_TILED_SHAPE_H

#include "formats/tiled_tile.h"

/* From a map's own units to the screen. */
typedef struct projection {
    bool is_isometric;
    collide_affine map;
} projection;

bool tiled_read_projection(const cJSON *map, projection *screen, problem *why);

/* `object` has its template filled in. `shown` is NULL unless it is a tile object. */
bool tiled_read_shape(reading *in, const projection *screen, const cJSON *object, const tile *shown,
                      collide_vec layer_offset, collide_spec *spec);

#endif
