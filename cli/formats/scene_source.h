/* Collects the shapes that the readers find in a file's records. Everything but the built shapes lives in the
 * arena of the `reading`. */
#ifndef CLI_FORMATS_SCENE_SOURCE_H
#define CLI_FORMATS_SCENE_SOURCE_H

#include "shape/read.h"

/* A set of the sides of a question. */
enum {
    SIDE_A = 1,
    SIDE_B = 2,
    BOTH_SIDES = SIDE_A | SIDE_B,
    SIDE_MARKED = 4, /* it passes a test that picks shapes out for a role of their own */
};

/* One shape, or the refusal that stands in its place. */
typedef struct scene_item {
    struct scene_item *next;
    collide_shape *shape; /* NULL if refused. Whoever keeps it sets this to NULL too */
    const problem *why;   /* NULL unless refused */
    place where;
    size_t position;     /* of its object, counted from 1 */
    size_t part;         /* counted from 1 if the reader split the object, else 0 */
    uint32_t tile_layer; /* nonzero for a cell: those of one file and layer are never tested together */
    unsigned sides;      /* a reader that has asked source_sides may set it, and then no test applies again */
    bool is_layer;       /* the solid of a tile layer, or a piece of it */
    bool is_edge;        /* the area of a level's map */
    bool type_is_class;  /* as in Tiled: unless a key is called `type`, that word means `class` */
    bool awaits_report;  /* refused, and only its position in the file can name it */

    /* The loader sets the rest. */
    ident name;        /* without a text, the position names it */
    uint32_t object;   /* shapes that have the same, other than 0, never meet */
    uint32_t index[2]; /* its place among the shapes of each side */

    shape_input input; /* last, as it alone is not cleared first */
} scene_item;

/* How the cells of a tile layer are wanted. */
typedef enum layer_form {
    LAYER_BUILT,     /* as one shape, which needs no description */
    LAYER_DESCRIBED, /* as the description of a union */
    LAYER_PIECES,    /* as items that are never merged, for what is answered as a union anyway */
} layer_form;

/* What a reader can know of the question. */
typedef struct source_request {
    layer_form form;
    unsigned outlined;       /* on these sides a shape is drawn, merged or grown, so it needs an outline */
    bool edge;               /* an item that `is_edge` is wanted for each map */
    unsigned tested;         /* the sides of this file that tests choose among */
    text_list split_keys;    /* shapes that differ in one of these must not become one solid */
    text_list compared_keys; /* a test compares these with a value other than null */
} source_request;

typedef struct scene_source scene_source;

typedef struct source_loader {
    unsigned (*sides)(scene_source *source, const scene_item *probe, const char *const *only);
    /* Hands on the items so far, and empties the list: for a record that has very many. */
    void (*flush)(scene_source *source);
} source_loader;

/* Set `in.memory`, `in.log` and `path`, and leave the rest zero. */
struct scene_source {
    reading in;
    const char *path;   /* side files are found from here; with NULL none is opened */
    size_t objects;     /* so far, with those that were refused or have no shape */
    bool in_array;      /* the record is an element of an array, so it may share its line with others */
    const space *space; /* of the shapes that are added from now on, unless they declare one; or NULL */
    const space *crs;   /* the `crs` member of a feature collection, which may come after its features */
    bool is_refused;    /* the file leaves the question open, so that no answer may be given */
    source_request wants;
    const source_loader *loader; /* or NULL */
    scene_item *first, *last;
};

/* The sides whose tests a shape with the keys and the id of `probe` would pass, so that one that passes none
 * need not be built, nor its faults reported. The guard against misspelling sees these keys too. `only` is
 * NULL, or a list that ends with NULL: then the tests of all other keys count as passed. */
static inline unsigned source_sides(scene_source *source, const scene_item *probe, const char *const *only) {
    return source->loader ? source->loader->sides(source, probe, only) : BOTH_SIDES;
}

/* Frees the shapes that nobody has kept. */
void source_free(scene_source *source);

/* The next four record a shape or a refusal of the current object: a reader counts `objects` up first.
 * `value` gives the line and may be NULL; `path` may be NULL too. */

/* Builds the shape, and refuses it if that fails. Under --parts, one that `is_multi` gives an item for each
 * part, and the last is returned. */
scene_item *source_add(scene_source *source, const shape_input *input, const cJSON *value,
                       const json_step *path);

/* Takes over a shape that the reader has built. */
scene_item *source_add_built(scene_source *source, const shape_input *input, collide_shape *shape,
                             const cJSON *value);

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
