/* What makes several shapes one object, and what they must share to become one union. */
#ifndef CLI_SCENE_OBJECTS_H
#define CLI_SCENE_OBJECTS_H

#include "scene/scene_keys.h"

/* All zeros before the first item of a file. */
typedef struct object_finder {
    numbering ids, parts_seen;
    uint32_t *latest; /* the object of each id */
} object_finder;

typedef struct membership {
    ident name;        /* valid until the next item; without a text, the position names it */
    uint32_t object;   /* never 0, and equal for the shapes that do not meet one another */
    uint32_t union_of; /* equal for the shapes that become one, and else NO_VALUE */
    bool is_part;
    bool follows_part; /* it is not the first part of its object */
} membership;

/* Whether the item has an id and a `part` number, as `collide shapes` writes the parts of an object. */
bool item_names_part(const scene_item *item, double *part);

/* Whether an `object` stands for a value of --merge, and not for a position. */
static inline bool object_is_merged(uint32_t object) {
    return object > COLLIDE_MAX_SHAPES;
}

/* Call it for each item in turn. */
membership membership_of(object_finder *finder, scene_keys *keys, const scene_item *item);

void object_finder_free(object_finder *finder);

/* A union's parts are still, so their motion becomes that of the whole. Takes it off `part`, and returns the
 * description of a union that has it. */
collide_spec take_motion(shape_input *part, const collide_shape *built);

/* False, and why, unless they move alike. */
bool join_motions(collide_spec *whole, const collide_spec *part, problem *why);

void report_failed_union(report *log, ident name, const problem *why);

#endif
