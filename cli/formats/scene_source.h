/* Collects the shapes that the readers find in a file's records. Everything but the built shapes lives in the
 * arena of the `reading`. */
#ifndef CLI_FORMATS_SCENE_SOURCE_H
#define CLI_FORMATS_SCENE_SOURCE_H

#include "shape/read.h"

/* One shape, or the refusal that stands in its place. */
typedef struct scene_item {
    struct scene_item *next;
    shape_input input;
    collide_shape *shape; /* NULL if refused. Whoever keeps it sets this to NULL too */
    const problem *why;   /* NULL unless refused */
    bool awaits_report;   /* refused, and only its position in the file can name it */
    bool type_is_class;   /* as in Tiled: unless a key is called `type`, that word means `class` */
    bool is_argument;     /* it was given on the command line, not in a scene's file */
    place where;
    size_t position;     /* of its object, counted from 1 */
    size_t part;         /* counted from 1 if the reader split the object, else 0 */
    uint32_t tile_layer; /* nonzero for a cell: those of one file and layer are never tested together */
} scene_item;

/* Set `in.memory`, `in.log` and `path`, and leave the rest zero. */
typedef struct scene_source {
    reading in;
    const char *path;    /* side files are found from here; with NULL none is opened */
    size_t objects;      /* so far, with those that were refused or have no shape */
    bool in_array;       /* the record is an element of an array, so it may share its line with others */
    bool describes_only; /* no shape is built: an item has none, and is refused only if it has a `why` */
    crs crs;             /* the `crs` member of a feature collection, which may come after its features */
    bool left_out_cells; /* and has warned of it */
    scene_item *first, *last;
    /* Optional. Hands on the items so far, and empties the list: for a record that has very many. */
    void (*flush)(struct scene_source *source);
} scene_source;

/* Frees the shapes that nobody has kept. */
void source_free(scene_source *source);

/* The next three record a shape or a refusal of the current object: a reader counts `objects` up first.
 * `value` gives the line and may be NULL; `path` may be NULL too. */

/* Builds the shape, and refuses it if that fails. One that `is_multi` gives an item for each part: then the
 * last is returned, or NULL. */
scene_item *source_add(scene_source *source, const shape_input *input, const cJSON *value,
                       const json_step *path);

/* Reports `in.why`, unless the item awaits item_report_position. */
scene_item *source_refuse(scene_source *source, ident id, const json_step *path);

/* The same for a fault outside any object. */
void source_refuse_stray(scene_source *source, const json_step *path);

/* "FILE:LINE: id 7: field: cause" */
void item_report(report *log, place where, ident id, const problem *why);

/* "FILE:LINE: shape 7: field: cause", once the item's position is known. */
void item_report_position(report *log, const scene_item *item);

/* The value of one of the item's other keys, or NULL. An exact spelling wins over another letter case. */
const cJSON *item_value(const scene_item *item, const char *key);

#endif
