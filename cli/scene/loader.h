/* The one way from operands to shapes, for every command and for @FILE. It reads files in any scene format
 * on several threads, selects and merges their shapes, finds their space, and hands them on in order. */
#ifndef CLI_SCENE_LOADER_H
#define CLI_SCENE_LOADER_H

#include "source/source.h"

typedef struct loader loader;

/* Set the members down to `take`, and leave the rest zero. It may be used again for the other side. */
struct loader {
    source_request wants; /* only `choice`, `form` and `edge` */
    task *in;
    bool keeps_order;  /* a union comes in the place of its first part, and not at the end */
    bool is_side_file; /* another file names it */
    bool as_one;       /* every shape joins one union, which is built in any case */

    /* Both get a list of items, which last only for the call. One without `sides` is left out, and if it has
     * a `why` it has been reported. The first is optional, and is called for several lists at once, before
     * any item is selected or has its position. */
    void (*prepare)(loader *load, task *in, scene_item *items);
    void (*take)(loader *load, task *in, scene_item *items);

    space where;     /* of all that has been read */
    bool is_refused; /* there is no such space, so there can be no answer */
    bool is_scene;   /* something in the latest operand was a shape, or of a format that has them */

    /* The rest is the loader's own. */
    struct merger *merge;
    dictionary saved_layers;
    const char *argument; /* the current operand, if it is a shape */
    const cJSON *list;
    place file;
    space own, features, crs;                  /* the last rules the second, but may come after it */
    size_t in_range, out_of_range, stray_line; /* of the features; the line of the first that is out */
};

/* Positions count on from one operand to the next. */
void load_operands(loader *load, unsigned sides, text_list operands);

/* For side a, a JSON list of shapes in the record that the task is at. */
void load_list(loader *load, const cJSON *list);

/* A shape as an argument, which is only described; or @FILE, which is also built, in the unit of `other`. */
void load_argument(task *in, const cJSON *at, const char *argument, layer_form form, const space *other,
                   scene_item *item);

/* Whether the operand is a shape, and not the name of a scene's file. */
bool operand_is_shape(const char *operand);

/* How many of the paths name standard input. */
size_t standard_inputs(text_list paths);

/* ---- Merging makes one shape of the parts of an object, and of the shapes that --merge joins. Their items
 * are held until the input ends, and all others pass ---- */

typedef struct merger {
    uint32_t counts[2]; /* of each side's shapes so far */
    LIST(struct held_item *) held;
    dictionary ids, parts_seen, values, unions;
} merger;

/* Call it for each item in turn, once its `sides` are known. It names and numbers the item, and takes from it
 * the sides for which it is held. */
void merger_take(loader *load, task *in, scene_item *item);

/* The held item of this number; NULL for a union that has been reported. Several threads may ask at once. */
scene_item *merger_release(const loader *load, task *in, size_t number);

/* ---- The one space that a question is asked in, and what its options mean there ---- */

/* What a shape declares, by its format or its keys, under --planar and --lonlat; or NULL. */
const space *space_of_shape(task *in, const shape_input *input, const collide_shape *built);

/* Makes `known` the space of both, but for its `world`. NULL, or else why there is none. */
const char *space_join(arena *memory, space *known, const space *other, bool is_one_file);

/* Why a shape can only lie in a plane. */
typedef enum plane_need {
    NEEDS_NO_PLANE,
    MOVES_OR_GROWS,
    PASSES_A_POLE,
    HAS_TWO_PLACES, /* its x and y are not its lon and lat */
} plane_need;

plane_need plane_needed_by(const shape_input *input);

/* NULL, or else why the shape cannot lie in the space. */
const char *space_refuses(arena *memory, const space *where, const collide_shape *built, plane_need need);

/* Refuses with a reason that space_join or space_refuses has given, if it has. */
void refuse_if(task *in, const cJSON *at, const char *reason);

/* Suits the query to the space, with each length in its unit. */
void options_in_space(task *in, const space *where, options *suited);

/* For --grow. By 0, it is the shape itself. */
collide_shape *shape_grown(task *in, const cJSON *at, collide_shape *built, double distance);

/* Takes off the digits that measuring on the ellipsoid does not get right. */
void round_on_globe(collide_result *result);

#endif
