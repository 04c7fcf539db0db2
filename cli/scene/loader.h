/* The one way from operands to shapes, for every command and for @FILE. It reads files in any scene format
 * on several threads, selects and merges their shapes, finds their space, and hands them on in order. */
#ifndef CLI_SCENE_LOADER_H
#define CLI_SCENE_LOADER_H

#include "scene/selection.h"

/* Set the members down to `take`, and leave the rest zero. */
typedef struct loading {
    const options *given;
    selection *choice;  /* or NULL, for no tests */
    unsigned sides;     /* that the operands are for */
    layer_form form;    /* with LAYER_DESCRIBED, an item is sure of a description, and else of a shape */
    bool wants_edge;    /* as in source_request */
    bool keeps_order;   /* a union comes in the place of its first part, and not at the end */
    bool is_side_file;  /* another file names it */
    const space *other; /* that of the other side, if it has been read; or NULL */

    /* Both functions get a list of items, which last only for the call. One without `sides` is left out, and
     * if it has a `why` it has been reported. */
    void *context;
    /* Optional. Called for several lists at once, before any item is selected or has its position. */
    void (*prepare)(void *context, const scene_item *items, piece *p);
    /* Called in order. */
    void (*take)(void *context, scene_item *items, piece *p);

    space where;     /* of both sides, as far as they have been read */
    bool is_refused; /* there is no such space, so there can be no answer */
    bool is_scene;   /* something in it was a shape, or of a format that has them */
} loading;

/* Positions count on from one operand to the next. */
tally load_operands(loading *load, text_list operands);

/* A JSON list of shapes that is the member `key` of the record at `where`. */
tally load_list(loading *load, const cJSON *list, const char *key, place where);

/* A shape as an argument, which is only described; or @FILE, which is also built. Sets in->where: the file,
 * or nowhere. Of `load`, only `given`, `form` and `other` count. */
bool load_argument(const loading *load, reading *in, const char *argument, scene_item *item);

/* Whether the operand is a shape, and not the name of a scene's file. */
bool operand_is_shape(const char *operand);

/* How many of the paths name standard input. */
size_t standard_inputs(text_list paths);

#endif
