/* What a tileset says about a tile, and where Tiled draws the tile's image. */
#ifndef CLI_FORMATS_TILED_TILE_H
#define CLI_FORMATS_TILED_TILE_H

#include "formats/tiled_map.h"

enum {
    GID_MASK = (1 << 28) - 1 /* the four bits above are flips */
};

typedef struct tile {
    uint32_t gid;       /* with its flips */
    double id;          /* within its tileset */
    collide_vec anchor; /* where in its box an object's x and y lie, from (0, 0) at the top left to (1, 1) */
    collide_vec size;   /* of the image; zero if unknown */
    collide_vec offset;
    side_file *file;             /* that holds the tileset */
    const cJSON *tileset;        /* NULL if it cannot be read */
    const cJSON *entry;          /* in the tileset's `tiles`, or NULL */
    const cJSON *old_properties; /* in its `tileproperties`, before version 1.2; or NULL */
} tile;

/* `owner` is the map or the template that gave the gid. A tileset that cannot be read is an error with
 * --tiles, since the shapes depend on it; else it gives one warning, and the default anchor. */
bool tiled_find_tile(tiled_map *map, side_file *owner, uint32_t gid, tile *found);

/* Refuses a gid that lies past the tiles of its tileset. */
bool tiled_check_tile(const tile *found, problem *why);

/* From the pixels of the image to the screen, when it is drawn with its flips in a box of that size whose
 * bottom left is at the origin. The tile's own size must be known. */
collide_affine tiled_image_map(const tile *shown, collide_vec box, orientation kind);

#endif
