/* The shapes that the readers of scenes find, and the tests that choose among them. */
#ifndef CLI_SOURCE_SOURCE_H
#define CLI_SOURCE_SOURCE_H

#include "shape/input.h"

/* One shape, or the refusal that stands in its place. */
typedef struct scene_item {
    struct scene_item *next;
    collide_shape *shape; /* NULL if refused */
    owner *owner;         /* of the shape */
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

    /* The loader sets the next three. */
    ident name;        /* without a text, the position names it */
    uint32_t object;   /* shapes that have the same, other than 0, never meet */
    uint32_t index[2]; /* its place among the shapes of each side */

    struct cast_outcome *outcome; /* for `cast` to use */

    shape_input input; /* last, as it alone is not cleared first */
} scene_item;

/* Makes the shape last as long as `memory`, unless it has been kept before. */
void item_keep(scene_item *item, arena *memory);

/* "FILE:LINE: id 7: field: cause" */
void item_report(task *in, ident id, const problem *why);

/* One of the item's other keys, or its `part`; or NULL. An exact spelling wins over another letter case. */
const cJSON *item_value(const scene_item *item, const char *key);

/* The same as it is spelt, or else the item's `id` or `type`. */
ident key_value(arena *memory, const scene_item *item, const char *key);

/* The text by which a value equals another. */
slice value_compared(const char *text);

/* NaN unless it is a number, or one in quotes. */
double value_number(ident value);

/* What --id and --merge call the item: the values that it has of these keys, with commas between them. It has
 * no text if there are none. */
ident name_by_keys(arena *memory, const scene_item *item, text_list keys);

/* ---- The tests of --where, -a and -b. A misspelt key or value must not pass for a missing one, so a
 * selection also remembers whether any shape had each that an option names, and what they had instead ---- */

/* One thread at a time. */
typedef struct selection {
    arena *memory;
    struct key_watch *watches; /* one for each of the options' uses of a key */
    dictionary keys;
    unsigned offered, chosen; /* the sides that had a shape to test, and one that passed */
    bool is_partial;          /* it sees one scene of several, so only the sum of them all is checked */
    bool has_failed;
} selection;

/* It lives in the task's arena. */
selection *selection_new(task *in);

/* Takes note of the keys of an item that is not tested. */
void selection_note(task *in, selection *choice, const scene_item *item, unsigned sides);

/* Those of `sides` whose tests the item passes, and perhaps SIDE_MARKED. If `only` lists some keys, as in
 * place_among, the tests of all others count as passed. */
unsigned selection_sides(task *in, selection *choice, const scene_item *item, unsigned sides,
                         const char *only);

/* Adds what `part` has seen to `sum`. */
void selection_absorb(const options *given, selection *sum, const selection *part);

/* For the sides that have been read to their end: reports, once, each key or value that no shape has, and
 * warns of a side that is left empty. False after an error. */
bool selection_check(task *in, selection *choice, unsigned sides);

/* ---- What a reader adds to ---- */

/* How the cells of a tile layer are wanted. */
typedef enum layer_form {
    LAYER_BUILT,     /* as one shape, which needs no description */
    LAYER_DESCRIBED, /* as the description of a union */
    LAYER_PIECES,    /* as items that are never merged, for what is answered as a union anyway */
} layer_form;

typedef struct scene_source scene_source;

/* What a reader can know of the question. */
typedef struct source_request {
    selection *choice;  /* or NULL, for no tests */
    unsigned sides;     /* that the file is for */
    layer_form form;    /* with LAYER_DESCRIBED, an item is sure of a description, and else of a shape */
    bool edge;          /* an item that `is_edge` is wanted for each map */
    unsigned outlined;  /* on these sides a shape is drawn, merged or grown, so it needs an outline */
    unsigned tested;    /* the sides that tests choose among */
    double millimetres; /* the unit that a drawing is brought to, or 0 for its own */
    size_t objects;     /* in the pieces that have been handed in */
    void (*flush)(scene_source *source); /* hands on the items so far, and empties the list */
} source_request;

/* The shapes of one piece. Set the first three, and leave the rest zero. */
struct scene_source {
    task *in;
    piece *p;
    source_request *wants;
    size_t objects;     /* so far, with those that were refused or have no shape */
    bool in_array;      /* the record is an element of an array, so it may share its line with others */
    bool type_is_class; /* of the items from now on */
    const space *space; /* the same, unless they declare one; or NULL */
    const space *crs;   /* the `crs` member of a feature collection, which may come after its features */
    bool is_refused;    /* the file leaves the question open, so that no answer may be given */
    bool is_scene;      /* a shape has been put to the tests */
    shape_input pending;
    scene_item *first, *last;
    arena batch, *lasting; /* while items come by the thousand, the task uses the first */
    size_t batched;
};

/* The sides whose tests the current object would pass with the keys and the id of `probe`, so that one that
 * passes none need not be built, nor its faults reported. */
unsigned source_sides(scene_source *source, const shape_input *probe, const char *only);

/* Starts the next object, and gives room to read it into. */
shape_input *source_begin(scene_source *source);

/* Builds a shape of the current object. Under --parts, one that `is_multi` gives an item for each part, and
 * the last is returned. */
scene_item *source_add(scene_source *source, const cJSON *at, const shape_input *input);

/* The same for a shape that the task owns. */
scene_item *source_add_built(scene_source *source, const cJSON *at, const shape_input *input,
                             collide_shape *built);

/* Reports the latest refusal as that of the current object, or as one outside any. */
scene_item *source_refuse(scene_source *source);
void source_refuse_stray(scene_source *source);

/* For a record that has very many items: after every so many they are handed on and their memory is used
 * again, until the batch ends. */
void source_count_batched(scene_source *source);
void source_end_batch(scene_source *source);

#endif
