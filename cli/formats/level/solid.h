/* From the cells of a layer that pass the tests to one solid. */
#ifndef CLI_FORMATS_LEVEL_SOLID_H
#define CLI_FORMATS_LEVEL_SOLID_H

#include "formats/level/level.h"

/* One part in each cell of a block that is one row high. */
typedef struct cell_piece {
    cell_block cells;
    const level_part *part;
    uint32_t group;
    unsigned sides;
} cell_piece;

/* Adds those of the pieces that are on one of `sides`, as the current object. They are in reading order. */
void solid_add(cell_layer *layer, const cell_piece *pieces, size_t count, unsigned sides, const cJSON *keys);

/* Takes that much of the file's limit, or sets the source's `why`. */
bool cells_can_afford(const cell_layer *layer, double bytes);

/* Roughly what the tool and the library keep of a shape. */
static inline double bytes_of_shape(const shape_input *shape) {
    return 320 + 128 * (double)(shape->spec.point_count + shape->path.count);
}

collide_vec cell_origin(const lattice *places, int32_t column, int32_t row);

/* `keys` and the key `cell`. */
const cJSON *cell_keys(arena *memory, int32_t column, int32_t row, const cJSON *keys);

/* Whether the options tell two cells of one kind apart. */
bool cells_are_told_apart(const level_file *file);

/* Adds a shape of the layer, moved by `offset`. */
scene_item *cells_place(const cell_layer *layer, shape_input *shape, collide_vec offset, unsigned sides);

/* After every so many, the items are handed on and their memory is used again, until the batch ends. */
void cells_count_batched(level_file *file);
void cells_end_batch(level_file *file);

#endif
