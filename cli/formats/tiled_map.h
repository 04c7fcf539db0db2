/* What the parts of the Tiled reader share while they read one map. */
#ifndef CLI_FORMATS_TILED_MAP_H
#define CLI_FORMATS_TILED_MAP_H

#include "formats/side_file.h"
#include "formats/tiled_grid.h"

typedef struct tiled_map {
    scene_source *source;
    side_file file; /* it starts the list of side files */
    projection screen;
    struct tile_index *indexes; /* one for each list of tiles used so far */
    cell_budget budget;
    size_t objects; /* so far, without cells */
    bool has_unread_cells;
} tiled_map;

#endif
