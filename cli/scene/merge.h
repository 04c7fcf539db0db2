/* Makes one shape of the parts of an object, and of the shapes that --merge joins. Their items are held until
 * the input ends, and all others pass. */
#ifndef CLI_SCENE_MERGE_H
#define CLI_SCENE_MERGE_H

#include "base/numbering.h"
#include "formats/scene_source.h"
#include "run/options.h"

/* Set the members down to `as_one`, and leave the rest zero. */
typedef struct merger {
    const options *given;
    layer_form form;  /* with LAYER_DESCRIBED, a union is described and not built */
    bool keeps_order; /* all that follows a held item is held too */
    bool as_one;      /* every shape joins one union, which is built in any case */

    uint32_t counts[2]; /* of each side's shapes so far */
    struct held_item *held;
    size_t held_count;
    numbering ids, parts_seen, values, unions;
    uint32_t *latest;  /* the object of each of the ids */
    uint32_t *holders; /* the held item of each of the unions */
    buffer spelling, scratch[2];
    arena memory;
} merger;

/* Call it for each item in turn, once its `sides` are known. It names and numbers the item, and takes from
 * it the sides for which it is held. */
void merger_take(merger *merge, scene_item *item, piece *p);

/* The held item of this number, which lives in the merger; NULL for a union that has been reported. Several
 * threads may ask at once. */
scene_item *merger_release(merger *merge, size_t number, piece *p);

void merger_free(merger *merge);

#endif
