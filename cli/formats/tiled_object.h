/* Tiled's objects: those of a layer, and those that are drawn on a tile as its collision shapes. */
#ifndef CLI_FORMATS_TILED_OBJECT_H
#define CLI_FORMATS_TILED_OBJECT_H

#include "formats/tiled_tile.h"

void tiled_add_objects(tiled_map *map, const cJSON *layer, collide_vec offset, const json_step *outer);

bool tiled_has_collision(const tile *shown);

/* The tile's collision shapes, taken from the pixels of its image to the screen by `image_map`. */
bool tiled_read_collision(tiled_map *map, const tile *shown, collide_affine image_map,
                          const shape_input **parts, size_t *count);

/* Adds the tile's class and properties, where those objects lack them. The class may be "". */
void tiled_add_tile_keys(arena *memory, const tile *shown, cJSON *extras, cJSON *properties);

#endif
