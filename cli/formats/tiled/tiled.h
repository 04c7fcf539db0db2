/* What the parts of the Tiled reader share. */
#ifndef CLI_FORMATS_TILED_TILED_H
#define CLI_FORMATS_TILED_TILED_H

#include "formats/level/level.h"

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

projection tiled_projection(task *in, const cJSON *map);
tiled_grid tiled_read_grid(task *in, const cJSON *map, const projection *screen);

/* That of the collision shapes of a tile whose image is so high. */
projection tiled_tileset_projection(task *in, const cJSON *tileset, double height);

/* ---- tile.c: what a tileset says about a tile ---- */

enum {
    GID_MASK = (1 << 28) - 1 /* the four bits above are flips */
};

typedef struct tiled_map {
    level_file level;
    task *in;
    side_file file;
    projection screen;
    dictionary entries; /* of the tiles in the tilesets used so far */
    side_file
        *unread; /* the tileset that the latest refusal is about, whose tiles might have any keys; or NULL */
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
    const cJSON *colliders;      /* the list of its collision shapes, or NULL if it has none */
} tile;

/* `giver` is the map or the template that gave the gid. */
void tiled_find_tile(tiled_map *map, const cJSON *at, side_file *giver, uint32_t gid, tile *found);

/* Call it before a fault is reported: one error stands for all tiles of a tileset that cannot be read. */
void tiled_report_once(tiled_map *map);

/* The id of an entry in a tileset's `tiles`, or NaN. */
double tiled_entry_id(const cJSON *item);

/* From the pixels of the image to the screen, when it is drawn with its flips in a box of that size whose
 * bottom left is at the origin. The tile's own size must be known. */
collide_affine tiled_image_map(const tile *shown, collide_vec box, orientation kind);

/* ---- object.c and tile_layer.c ---- */

bool tiled_has_flag(const cJSON *object, const char *key);

typedef struct tiled_layer {
    const struct tiled_layer *group;
    const cJSON *value;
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

/* ---- shape.c: the shape that the editor shows for an object, with its template filled in ---- */

typedef struct tiled_pose {
    projection local;   /* from units about the object's x and y */
    collide_vec origin; /* that point on the screen */
    collide_vec size;
    double rotation;
} tiled_pose;

/* `offset` is that of the object's layer. */
tiled_pose tiled_read_pose(task *in, const cJSON *object, const projection *screen, collide_vec offset);

/* For any object but a tile. */
void tiled_read_shape(task *in, const cJSON *object, const tiled_pose *pose, shape_input *shape);

collide_spec tiled_tile_box(const tile *shown, const tiled_pose *pose);

/* ---- data.c ---- */

/* Decodes the gids of a block of the layer. */
void tiled_read_data(task *in, const cJSON *layer, const cJSON *data, const cell_block *block,
                     uint32_t *gids);

#endif
