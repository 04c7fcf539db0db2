/* Tiled's tile layers, whole or in chunks. */
#ifndef CLI_FORMATS_TILED_CELLS_H
#define CLI_FORMATS_TILED_CELLS_H

#include "formats/tiled_map.h"

/* Without --tiles it reports nothing, and only sets the map's `has_unread_cells`. */
void tiled_add_cells(tiled_map *map, const cJSON *layer, collide_vec offset, const json_step *path);

#endif
