/* A shape as it was written: what every reader gives, and what is built, printed and drawn. */
#ifndef CLI_BASE_DESCRIPTION_H
#define CLI_BASE_DESCRIPTION_H

#include <cJSON.h>

#include "base/arena.h"
#include "base/ident.h"
#include "base/keys.h"
#include "base/space.h"
#include "collide.h"

/* Everything it points to lives in an arena. `spec` has the kind, angle, pivot and motion of any shape. */
typedef struct shape_input {
    collide_spec spec;
    double grow;
    const space *space; /* NULL if it declares none */
    ident id;
    const cJSON *part; /* the number that makes it one object with others of its id, or NULL */
    const cJSON *keys; /* an object of all its other keys, or NULL. Of two with one name, the first counts */
    key_set unused;    /* those of them that belong to other types, and stood beside its own */

    const struct shape_input *parts; /* of a COLLIDE_UNION */
    size_t part_count;
    bool is_multi; /* the union is a geometry of WKT or GeoJSON, whose parts may be taken singly */

    collide_fill_rule fill_rule; /* of a COLLIDE_PATH */
    collide_path path;
} shape_input;

/* Shares the parts. */
static inline shape_input shape_union_of(const shape_input *parts, size_t count) {
    return (shape_input){.spec.kind = COLLIDE_UNION, .parts = parts, .part_count = count};
}

/* Such as a geometry that is null or EMPTY. */
static inline bool shape_is_empty(const shape_input *shape) {
    return shape->spec.kind == COLLIDE_UNION && shape->part_count == 0;
}

/* Copies the commands. */
shape_input shape_path_of(arena *memory, const collide_path *path, collide_fill_rule fill_rule);

/* A copy of the geometry that shares nothing with the original. It has no ids and no keys. */
shape_input shape_copy(arena *memory, const shape_input *shape);

#endif
