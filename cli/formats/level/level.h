/* What the readers of Tiled and LDtk share: side files, the parts that tests choose among, and layers of
 * cells.
 *
 * Cells of equal value differ only in their place, so a reader works out each value once. It notes a layer's
 * blocks, fills in the kinds that they turn out to hold, and then adds the layer. */
#ifndef CLI_FORMATS_LEVEL_LEVEL_H
#define CLI_FORMATS_LEVEL_LEVEL_H

#include "formats/formats.h"

enum {
    MAX_CELLS = 1 << 26,       /* in all layers of a file, empty ones too */
    MAX_CELL_MEBIBYTES = 2048, /* that the others are expected to take */
    MAX_CELL_VALUES = 1 << 18, /* different ones, in a layer */
    MAX_CELL_PLACE = 1 << 29,  /* of a column or a row */
};

/* One file. Set the first two members, and leave the rest zero. */
typedef struct level_file {
    scene_source *source;
    task *in;
    uint64_t cells, bytes; /* used so far, of the limits */
    size_t objects;        /* so far, without cells */
    arena scratch;         /* of the current layer */
    dictionary side_files;
    dictionary untested; /* the names of the layers that are ground though no test says so */
    bool has_bare_cells; /* in those, and without collision shapes */
} level_file;

/* A tileset, a template or a level that is saved by itself; or the main file. */
typedef struct side_file {
    const char *path;
    const cJSON *root; /* in JSON's form, however it was saved; NULL if the file cannot be used */
    const char *fault; /* why not, as the rest of a sentence about the file */
    bool was_reported;
} side_file;

/* `name` is relative to the file `from`. Each is read once. */
side_file *side_file_named(level_file *file, const char *from, const char *name);

/* One shape of an object or a cell, with its keys. */
typedef struct level_part {
    shape_input shape;
    problem *why;   /* it could not be read; that is an error only if its keys pass the tests */
    unsigned sides; /* this and the next are set when it is put to the tests */
    uint32_t group; /* parts of two groups are never one solid */
} level_part;

/* False if the tests refuse all that a layer with these keys could hold. */
bool level_wants_layer(const level_file *file, const cJSON *keys, bool has_cells);

/* Starts the next object that is no cell, and gives it its id: its own, or else its position among those. */
ident level_begin_object(level_file *file, const cJSON *id);

/* Adds those parts of the object that pass the tests. */
void level_add_object(level_file *file, const cJSON *at, ident id, level_part *parts, size_t count);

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

/* Set the members down to `places`, and leave the rest zero. */
typedef struct cell_layer {
    level_file *file;
    const char *name; /* the id of its solid; that of a cell is NAME@COLUMN,ROW */
    const cJSON *value;
    lattice places;

    LIST(cell_run) runs;
    LIST(cell_kind) kinds;
    dictionary values;
} cell_layer;

static inline size_t cells_in(const cell_block *block) {
    return (size_t)block->width * (size_t)block->height;
}

/* Reads the block's size from two members. Returns room for its values, row by row, and one more. */
uint32_t *cells_start_block(cell_layer *layer, const cJSON *object, const char *width, const char *height,
                            cell_block *block);

/* A cell's value or a gid. */
uint32_t cell_value(task *in, const cJSON *value);
void cells_read_list(task *in, const cJSON *list, const cell_block *block, uint32_t *values);

/* Refuses any count but the block's own. SIZE_MAX stands for too many. */
void cells_check_count(task *in, const cJSON *at, const cell_block *block, size_t count);

/* Takes note of the block's filled cells: those whose value is not 0. */
void cells_note_block(cell_layer *layer, const cell_block *block, const uint32_t *values);

/* Whether the tests refuse a part in every cell. */
bool cells_refuse_part(const level_file *file, const level_part *part);

/* Adds the cells that pass the tests: as one solid, or with --tiles each as an object. */
void cells_add(cell_layer *layer);

/* ---- Within this folder ---- */

/* One part in each cell of a block that is one row high. */
typedef struct cell_piece {
    cell_block cells;
    const level_part *part;
    uint32_t group;
    unsigned sides;
} cell_piece;

/* Adds those of the pieces that are on one of `sides`, as the current object. They are in reading order. */
void solid_add(cell_layer *layer, const cell_piece *pieces, size_t count, unsigned sides, const cJSON *keys);

/* Takes that much of the file's limit. */
void cells_spend(const cell_layer *layer, double bytes);

/* Roughly what the tool and the library keep of a shape. */
static inline double bytes_of_shape(const shape_input *shape) {
    return 320 + 128 * (double)(shape->spec.point_count + shape->path.count);
}

collide_vec cell_origin(const lattice *places, int32_t column, int32_t row);

/* `keys` and the key `cell`. */
const cJSON *cell_keys(arena *memory, int32_t column, int32_t row, const cJSON *keys);

/* Whether shapes that differ in the key must not become one solid; or, with `or_compares`, a test compares it
 * with a value other than null. */
bool level_splits_by(const level_file *file, const char *key, bool or_compares);

/* Whether the options tell two cells of one kind apart. */
bool cells_are_told_apart(const level_file *file);

/* Adds a shape of the layer, moved by `offset`. */
scene_item *cells_place(const cell_layer *layer, shape_input *shape, collide_vec offset, unsigned sides);

#endif
