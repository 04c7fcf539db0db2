/* Turns a Tiled object, with its template filled in, into the shape that the editor shows. */
#ifndef CLI_FORMATS_TILED_SHAPE_H
#define CLI_FORMATS_TILED_SHAPE_H

#include "formats/tiled_tile.h"

typedef struct tiled_pose {
    projection local;   /* from units about the object's x and y */
    collide_vec origin; /* that point on the screen */
    collide_vec size;
    double rotation;
} tiled_pose;

/* `offset` is that of the object's layer. */
bool tiled_read_pose(const cJSON *object, const projection *screen, collide_vec offset, tiled_pose *pose,
                     problem *why);

/* For any object but a tile. */
bool tiled_read_shape(reading *in, const cJSON *object, const tiled_pose *pose, shape_input *shape);

collide_spec tiled_tile_box(const tile *shown, const tiled_pose *pose);

bool tiled_has_flag(const cJSON *object, const char *key);

#endif
