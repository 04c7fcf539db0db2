/* What the readers of Tiled and LDtk share: the parts that tests choose among, and layers of cells.
 *
 * Cells of equal value differ only in their place, so a reader works out each value once. It notes a layer's
 * blocks, fills in the kinds that they turn out to hold, and then adds the layer. */
#ifndef CLI_FORMATS_LEVEL_H
#define CLI_FORMATS_LEVEL_H

#include "base/numbering.h"
#include "formats/scene_source.h"

enum {
    MAX_CELLS = 1 << 26,       /* in all layers of a file, empty ones too */
    MAX_CELL_MEBIBYTES = 2048, /* that the others are expected to take */
    MAX_CELL_VALUES = 1 << 18, /* different ones, in a layer */
    MAX_CELL_PLACE = 1 << 29,  /* of a column or a row */
};

/* One file. Set the first two members, and leave the rest zero. */
typedef struct level_file {
    scene_source *source;
    bool type_is_class;
    uint64_t cells, bytes; /* used so far, of the limits */
    size_t objects;        /* so far, without cells */
    arena batch, *lasting; /* while items come by the thousand, the source uses the first */
    size_t batched;
    numbering untested; /* the names of the layers that are ground though no test says so */
    buffer untested_names;
    bool has_bare_cells; /* in those, and without collision shapes */
} level_file;

/* One shape of an object or a cell, with its keys. */
typedef struct level_part {
    shape_input shape;
    problem *why;   /* it could not be read; that is an error only if its keys pass the tests */
    unsigned sides; /* this and the next are set when it is put to the tests */
    uint32_t group; /* parts of two groups are never one solid */
} level_part;

/* Keeps the source's `why` in the part. */
void level_spoil(level_file *file, level_part *part);

/* False if the tests refuse all that a layer with these keys could hold. */
bool level_wants_layer(const level_file *file, const cJSON *keys, bool has_cells);

/* The id of the next object that is no cell: its own, or else its position among those. */
ident level_next_id(level_file *file, ident own);

/* Adds those parts of an object that pass the tests. */
void level_add_object(level_file *file, const level_part *parts, size_t count, const cJSON *value,
                      const json_step *path);

/* Adds the area of a map. */
void level_add_edge(level_file *file, const shape_input *area);

void level_close(level_file *file);

/* ---- Cells ---- */

/* The origin of a cell is the image of (column, row), moved further if either is odd. */
typedef struct lattice {
    collide_affine map;
    collide_vec odd_column, odd_row;
    collide_rect box; /* of a cell, about its origin, if cells are upright boxes; else all zeros */
} lattice;

/* A rectangle of cells. */
typedef struct cell_block {
    int32_t column, row, width, height;
} cell_block;

typedef struct cell_kind {
    uint32_t value;
    size_t count;
    cell_block first;

    /* For the reader to fill in. Without parts, the cells are left out. */
    level_part *parts; /* about the cell's origin */
    size_t part_count;
    bool is_collider;
} cell_kind;

/* Cells of one kind, side by side. */
typedef struct cell_run {
    int32_t column, row, width;
    uint32_t kind;
} cell_run;

/* Set the members down to `places`, and leave the rest zero. A failure sets the source's `why`. */
typedef struct cell_layer {
    level_file *file;
    const char *name;   /* the id of its solid; that of a cell is NAME@COLUMN,ROW */
    const cJSON *value; /* gives the line */
    const json_step *path;
    lattice places;

    cell_run *runs;
    cell_kind *kinds;
    size_t run_count, kind_count;
    numbering values;
} cell_layer;

static inline size_t cells_in(const cell_block *block) {
    return (size_t)block->width * (size_t)block->height;
}

/* Reads the block's size from two members. Returns room for its values, row by row, which the caller frees;
 * or NULL. */
uint32_t *cells_start_block(cell_layer *layer, const cJSON *object, const char *width, const char *height,
                            cell_block *block);

/* Reads the values from a member that is a list. */
bool cells_read_list(const cJSON *object, const char *key, const cell_block *block, uint32_t *values,
                     problem *why);

/* Refuses any count but the block's own. SIZE_MAX stands for too many. */
bool cells_check_count(const cell_block *block, size_t count, problem *why);

/* Takes note of the block's filled cells: those whose value is not 0. */
bool cells_note_block(cell_layer *layer, const cell_block *block, const uint32_t *values);

/* Whether the tests refuse a part in every cell. */
bool cells_refuse_part(const level_file *file, const level_part *part);

/* Adds the cells that pass the tests: as one solid, or with --tiles each as an object. */
void cells_add(cell_layer *layer);

void cells_free(cell_layer *layer);

#endif
