/* The shapes of one side of a question, in memory: selected as they are read, merged, and then indexed. */
#ifndef CLI_SCENE_SCENE_SET_H
#define CLI_SCENE_SCENE_SET_H

#include "picture/picture.h"
#include "scene/objects.h"
#include "scene/scene_feed.h"

typedef struct set_member {
    ident id;
    uint32_t position;
    uint32_t object, union_of; /* as in `membership` */
    uint32_t tile_layer;       /* as in `scene_item` */
    bool has_shared_part;      /* one that is on both sides of the question */
    bool has_own_part;         /* one that is on this side alone */
} set_member;

/* A member that moves and may join a union. */
typedef struct moving_part {
    size_t index;
    collide_shape *still;
    collide_spec whole; /* from take_motion */
} moving_part;

/* Set `keys` and leave the rest zero. */
typedef struct scene_set {
    scene_keys *keys;

    size_t count;
    collide_shape **shapes;
    set_member *members;
    uint32_t *values;    /* for each member, one for each column of `keys` */
    moving_part *moving; /* in the order of the members, until they are merged */
    size_t moving_count;
    bool has_parts, has_cells, has_unions;
    size_t split_member; /* counted from 1: a later part of an object that is not taken whole; or 0 */
    arena names;

    collide_scene *index;
    size_t *drawn; /* each member's number in the picture */
} scene_set;

/* Reads an operand into the set of each side that takes its shapes; a side that the operand is not for is
 * NULL, and both may be the same set. Reports the shapes that it has to leave out, and returns the number of
 * errors. */
size_t scene_set_load(scene_set *a, scene_set *b, const char *operand);

/* Replaces each group of members with one `union_of` by their union, in the place of the first. It keeps the
 * values that they all have. Returns the number of errors. */
size_t scene_set_merge(scene_set *set);

/* Which shapes never meet: those with an equal value of --different, and with these flags the parts of an
 * object and the cells of a layer. */
typedef struct team_rule {
    bool by_object, by_tile_layer;
} team_rule;

/* Gives the member's `teams` for the library, and returns how many: at most COLLIDE_MAX_TEAM_COLUMNS. */
size_t scene_set_teams(const scene_set *set, size_t index, team_rule rule, uint32_t *teams);

/* The library's group for each member, to be freed; NULL without --same. */
uint32_t *scene_set_groups(const scene_set *set);

void scene_set_index(scene_set *set, team_rule rule);

/* `layer` is for the shapes that have none. Those that are also in `earlier`, a set that has been drawn or
 * NULL, are not drawn again. */
void scene_set_draw(scene_set *set, const scene_set *earlier, canvas *picture, const char *layer);

void scene_set_free(scene_set *set);

static inline uint32_t *scene_set_values(const scene_set *set, size_t index) {
    return set->values + index * set->keys->columns.count;
}

static inline ident scene_set_name(const scene_set *set, size_t index, position_text *spelt) {
    return id_or_position(set->members[index].id, set->members[index].position, spelt);
}

#endif
