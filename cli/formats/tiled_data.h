/* Decodes the gids of a tile layer: a list, CSV, or base64 that may be compressed. */
#ifndef CLI_FORMATS_TILED_DATA_H
#define CLI_FORMATS_TILED_DATA_H

#include "formats/cells.h"

/* Fills the block's values. `holder` has the data: the layer itself, or one of its chunks. */
bool tiled_read_data(const cJSON *layer, const cJSON *holder, const cell_block *block, problem *why);

#endif
