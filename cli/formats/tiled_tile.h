/* What a tileset says about the tile that an object shows. */
#ifndef CLI_FORMATS_TILED_TILE_H
#define CLI_FORMATS_TILED_TILE_H

#include "formats/tiled_files.h"

typedef struct tile {
    collide_vec anchor; /* where in its box the object's x and y lie, from (0, 0) at the top left to (1, 1) */
    collide_vec size;   /* zero if unknown */
    collide_vec offset;
    const cJSON *entry; /* in the tileset's `tiles`, or NULL */
} tile;

/* `owner` is the map or the template that gave the gid. `found` comes in with the default anchor. A tileset
 * that cannot be read gives one warning, and leaves it so. */
bool tiled_find_tile(reading *in, tiled_file *map, const tiled_file *owner, const cJSON *gid, tile *found);

#endif
