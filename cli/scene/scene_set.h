/* The shapes of one operand, held in memory and indexed. */
#ifndef CLI_SCENE_SCENE_SET_H
#define CLI_SCENE_SCENE_SET_H

#include "scene/scene_feed.h"
#include "scene/scene_keys.h"
#include "svg/document.h"

typedef struct set_member {
    ident id;
    uint32_t position;
    uint32_t object; /* equal for the parts of one object */
} set_member;

/* Set the first three members and leave the rest zero. */
typedef struct scene_set {
    scene_keys *keys;
    svg_picture *picture; /* gets each shape; or NULL */
    svg_role role;

    size_t count, capacity;
    collide_shape **shapes;
    set_member *members;
    uint32_t *groups;
    uint32_t *differences; /* a row for each shape, with a number for each --different key */
    bool *has_key;
    bool has_parts;
    collide_scene *index;

    arena names;
    numbering part_ids, parts_seen;
    uint32_t *latest_objects; /* by the number in part_ids */
} scene_set;

/* Reports the shapes that it has to leave out, and returns the number of errors. */
size_t scene_set_load(scene_set *set, const char *operand, const options *given);

void scene_set_free(scene_set *set);

static inline ident scene_set_name(const scene_set *set, size_t index, position_text *room) {
    return id_or_position(set->members[index].id, set->members[index].position, room);
}

/* Ends the program if two of the inputs are standard input. */
void require_one_standard_input(const options *given);

/* Adds the item's shape to the picture, and returns its number there. */
size_t item_draw(svg_picture *picture, const scene_item *item, svg_role role);

#endif
