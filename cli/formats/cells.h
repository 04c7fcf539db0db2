/* A layer of cells, from any level editor. Cells of equal value differ only in their place, so a reader works
 * out each value once. It notes the layer's blocks, fills in the kinds that they turn out to hold, and then
 * adds the layer. No shape is built until the whole layer is known to be within the limits. */
#ifndef CLI_FORMATS_CELLS_H
#define CLI_FORMATS_CELLS_H

#include "base/numbering.h"
#include "formats/scene_source.h"

enum {
    MAX_CELLS = 1 << 26,       /* in all layers of a file, empty ones too */
    MAX_CELL_MEBIBYTES = 2048, /* that the shapes of the others are expected to take */
    MAX_CELL_VALUES = 1 << 18, /* different ones, in a layer */
    MAX_CELL_PLACE = 1 << 29,  /* of a column or a row */
};

/* What a file has used of those limits. */
typedef struct cell_budget {
    uint64_t cells, bytes;
} cell_budget;

/* The origin of a cell is the image of (column, row), moved further if either is odd. */
typedef struct lattice {
    collide_affine map;
    collide_vec odd_column, odd_row;
} lattice;

/* A rectangle of cells, row by row. The value 0 is an empty cell. */
typedef struct cell_block {
    int32_t column, row, width, height;
    uint32_t *values;
} cell_block;

typedef struct cell {
    int32_t column, row;
    uint32_t kind;
} cell;

typedef struct cell_kind {
    uint32_t value;
    size_t count;
    cell first;

    /* For the reader to fill in. Without parts, the cells are left out. */
    const shape_input *parts; /* about the cell's origin */
    size_t part_count;
    const cJSON *keys;
    bool type_is_class;
} cell_kind;

/* Set the members down to `places`, and leave the rest zero. A failure sets the source's `why`. */
typedef struct cell_layer {
    scene_source *source;
    cell_budget *budget;
    const char *name;   /* an id is NAME@COLUMN,ROW */
    const cJSON *value; /* gives the line */
    const json_step *path;
    lattice places;

    cell *cells;
    cell_kind *kinds;
    size_t cell_count, cell_capacity, kind_count;
    numbering values;
} cell_layer;

static inline size_t cells_in(const cell_block *block) {
    return (size_t)block->width * (size_t)block->height;
}

bool cells_any_filled(const cell_block *block);

/* Reads the block's size from two members, and makes room for its values, which the caller frees. */
bool cells_start_block(cell_layer *layer, const cJSON *object, const char *width, const char *height,
                       cell_block *block);

/* Reads the values from a member that is a list. */
bool cells_read_list(const cJSON *object, const char *key, const cell_block *block, problem *why);

/* Refuses any count but the block's own. SIZE_MAX stands for too many. */
bool cells_check_count(const cell_block *block, size_t count, problem *why);

/* Takes note of the block's filled cells. */
bool cells_note_block(cell_layer *layer, const cell_block *block);

/* Reports the source's `why` once for all cells of a kind. */
void cells_refuse_kind(cell_layer *layer, const cell_kind *kind);

/* Adds the cells to the source, or reports that they are too many. */
void cells_add(cell_layer *layer);

void cells_free(cell_layer *layer);

/* The id of the file's `number`th object that is no cell. One without an id is otherwise named by its
 * position, which would change with --tiles. */
ident cells_stable_id(reading *in, ident own, size_t number);

/* The one warning for a file whose cells were not asked for. */
void cells_warn_unread(scene_source *source, const char *what);

#endif
