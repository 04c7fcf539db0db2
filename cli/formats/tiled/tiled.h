/* What the parts of the Tiled reader share. XML is turned into the form of JSON, so one reader serves both.
 */
#ifndef CLI_FORMATS_TILED_TILED_H
#define CLI_FORMATS_TILED_TILED_H

#include "formats/level/level.h"
#include "formats/side_file.h"
#include "records/xml.h"

/* ---- xml.c ---- */

/* Never fails: a bad value is passed on as text, for the reader to refuse. Most numbers stay text too, and so
 * does a layer's CSV. */
const cJSON *tiled_from_xml(reading *in, const xml_element *root);

/* ---- grid.c: where a map's orientation puts objects and cells ---- */

typedef enum orientation {
    ORTHOGONAL,
    ISOMETRIC,
    STAGGERED,
    HEXAGONAL,
    OBLIQUE,
} orientation;

/* From the units of a map's objects to the screen. */
typedef struct projection {
    orientation kind;
    collide_affine map;
    collide_vec skew; /* of an oblique map, in pixels a cell */
} projection;

/* A cell's origin is the bottom left of its bounding box, or on an oblique map its bottom left corner. The
 * tile's image stands there. */
typedef struct tiled_grid {
    collide_vec cell_size;
    lattice places;
    collide_vec corners[6]; /* about the origin; none if cells are upright boxes */
    size_t corner_count;
    collide_vec pitch, overhang; /* the map is `pitch` a cell and `overhang` more, in the units of objects */
} tiled_grid;

static inline bool is_slanted(const projection *screen) {
    return screen->map.b != 0 || screen->map.c != 0;
}

bool tiled_read_projection(const cJSON *map, projection *screen, problem *why);
bool tiled_read_grid(const cJSON *map, const projection *screen, tiled_grid *grid, problem *why);

/* That of the collision shapes of a tile whose image is so high. */
bool tiled_read_tileset_projection(const cJSON *tileset, double height, projection *pixels, problem *why);

/* ---- tile.c: what a tileset says about a tile ---- */

enum {
    GID_MASK = (1 << 28) - 1 /* the four bits above are flips */
};

typedef struct tiled_map {
    level_file level;
    reading *in;
    side_file file; /* it starts the list of side files */
    projection screen;
    numbering entry_numbers; /* of the tiles in the tilesets used so far */
    const cJSON **entries;
} tiled_map;

typedef struct tile {
    uint32_t gid;       /* with its flips */
    double id;          /* within its tileset */
    collide_vec anchor; /* where in its box an object's x and y lie, from (0, 0) at the top left to (1, 1) */
    collide_vec size;   /* of the image; zero if unknown */
    collide_vec offset;
    side_file *file; /* that holds the tileset */
    const cJSON *tileset;
    const cJSON *entry;          /* in the tileset's `tiles`, or NULL */
    const cJSON *old_properties; /* in its `tileproperties`, before version 1.2; or NULL */
    const cJSON *collider;       /* its first collision shape, or NULL */
    bool is_unknown;             /* its tileset cannot be read, so it might have any keys */
} tile;

/* `owner` is the map or the template that gave the gid. */
bool tiled_find_tile(tiled_map *map, side_file *owner, uint32_t gid, tile *found);

/* Call it before a fault is reported: one error stands for all tiles of a tileset that cannot be read. */
void tiled_report_once(tiled_map *map, const tile *found);

/* Refuses a gid that lies past the tiles of its tileset. */
bool tiled_check_tile(const tile *found, problem *why);

/* The id of an entry in a tileset's `tiles`. */
bool tiled_read_entry_id(const cJSON *entry, double *id);

/* From the pixels of the image to the screen, when it is drawn with its flips in a box of that size whose
 * bottom left is at the origin. The tile's own size must be known. */
collide_affine tiled_image_map(const tile *shown, collide_vec box, orientation kind);

/* ---- shape.c: the shape that the editor shows for an object, with its template filled in ---- */

typedef struct tiled_pose {
    projection local;   /* from units about the object's x and y */
    collide_vec origin; /* that point on the screen */
    collide_vec size;
    double rotation;
} tiled_pose;

/* `offset` is that of the object's layer. */
bool tiled_read_pose(const cJSON *object, const projection *screen, collide_vec offset, tiled_pose *pose,
                     problem *why);

/* For any object but a tile. */
bool tiled_read_shape(reading *in, const cJSON *object, const tiled_pose *pose, shape_input *shape);

collide_spec tiled_tile_box(const tile *shown, const tiled_pose *pose);

bool tiled_has_flag(const cJSON *object, const char *key);

/* ---- object.c and tile_layer.c ---- */

typedef struct tiled_layer {
    const struct tiled_layer *group;
    const cJSON *value;
    const json_step *path;
    collide_vec offset; /* with those of its groups */
} tiled_layer;

/* What a shape is, or is a part of. Each of the objects comes with its template's, and may be NULL. */
typedef struct tiled_owners {
    const cJSON *collider[2], *object[2];
    const tile *shown;
    const tiled_layer *layer;
} tiled_owners;

/* The nearest value of each. Without an object, they are those of a cell. */
const cJSON *tiled_keys(arena *memory, const tiled_owners *owners);

/* The tile's collision shapes, taken from the pixels of its image to the screen. Returns how many. */
size_t tiled_read_colliders(tiled_map *map, tiled_owners owners, collide_affine image_map,
                            level_part **parts);

void tiled_add_objects(tiled_map *map, const tiled_layer *layer, bool is_wanted);
void tiled_add_cells(tiled_map *map, const tiled_layer *layer);

/* ---- data.c ---- */

/* Decodes the gids of a block. `holder` has the data: the layer itself, or one of its chunks. */
bool tiled_read_data(const cJSON *layer, const cJSON *holder, const cell_block *block, uint32_t *gids,
                     problem *why);

#endif
