#include "scene/scene_set.h"

#include <stdlib.h>

#include "shape/build.h"

typedef struct loader {
    scene_set *a, *b;
    unsigned sides;
    scene_keys *keys;
    object_finder finder;
} loader;

static void make_room(scene_set *set) {
    if (set->count == COLLIDE_MAX_SHAPES)
        fatal("a scene is beyond the limit of %d shapes", COLLIDE_MAX_SHAPES);
    set->shapes = must_extend(set->shapes, set->count, sizeof(collide_shape *));
    set->members = must_extend(set->members, set->count, sizeof *set->members);
    set->values = must_extend(set->values, set->count, set->keys->columns.count * sizeof *set->values);
}

/* What was built once fails again only for want of memory. */
static collide_shape *must_rebuild(const shape_input *input) {
    problem why;
    collide_shape *shape = rebuild_shape(input, &why);
    if (!shape)
        fatal("%s", why.cause);
    return shape;
}

static void add_moving_part(scene_set *set, const scene_item *item, const collide_shape *shape) {
    size_t count = set->moving_count++;
    set->moving = must_extend(set->moving, count, sizeof *set->moving);
    shape_input still = item->input;
    collide_spec whole = take_motion(&still, shape);
    set->moving[count] = (moving_part){set->count, must_rebuild(&still), whole};
}

static void add_member(scene_set *set, scene_item *item, const membership *joined, bool is_shared) {
    make_room(set);
    collide_shape *shape = item->shape ? item->shape : must_rebuild(&item->input);
    item->shape = NULL;
    const collide_spec *spec = &item->input.spec;
    bool joins = joined->union_of != NO_VALUE, is_merged = object_is_merged(joined->object);
    if (joins && (spec->has_motion || spec->move.x != 0 || spec->move.y != 0 || spec->spin != 0))
        add_moving_part(set, item, shape);
    scene_keys_read_values(set->keys, item, scene_set_values(set, set->count));
    set->members[set->count] =
        (set_member){.id = is_merged ? joined->name : ident_copy(&set->names, joined->name),
                     .position = (uint32_t)item->position,
                     .object = joined->object,
                     .union_of = joined->union_of,
                     .tile_layer = item->tile_layer,
                     .has_shared_part = is_shared,
                     .has_own_part = !is_shared};
    set->shapes[set->count++] = shape;
    set->has_unions |= joins;
    set->has_parts |= joined->is_part && !joins;
    set->has_cells |= item->tile_layer != 0;
    if (joined->follows_part && !joins && set->split_member == 0)
        set->split_member = set->count;
}

static void add_items(void *context, scene_item *items, piece *p) {
    (void)p;
    loader *load = context;
    for (scene_item *item = items; item; item = item->next) {
        if (!item->shape)
            continue;
        unsigned sides = scene_keys_select(load->keys, item, load->sides);
        membership joined = membership_of(&load->finder, load->keys, item);
        bool is_shared = sides == BOTH_SIDES || load->a == load->b;
        if (sides & SIDE_A)
            add_member(load->a, item, &joined, is_shared);
        if ((sides & SIDE_B) && load->b != load->a)
            add_member(load->b, item, &joined, is_shared);
    }
}

size_t scene_set_load(scene_set *a, scene_set *b, const char *operand) {
    loader load = {.a = a, .b = b, .keys = (a ? a : b)->keys};
    load.sides = (a ? SIDE_A : 0U) | (b && b != a ? SIDE_B : 0U);
    size_t errors =
        scene_feed_run(&(scene_feed){&load, NULL, add_items}, (text_list){&operand, 1}, load.keys->given)
            .errors;
    object_finder_free(&load.finder);
    return errors + (a ? scene_set_merge(a) : 0) + (b && b != a ? scene_set_merge(b) : 0);
}

/* Two unions that -a and -b pick under one name are two objects, unless they share a part. Team 0 is none. */
static uint32_t object_team(const set_member *member) {
    return object_is_merged(member->object) && !member->has_shared_part ? 0 : member->object;
}

size_t scene_set_teams(const scene_set *set, size_t index, team_rule rule, uint32_t *teams) {
    size_t length = 0;
    for (size_t i = set->keys->columns.different; i < set->keys->columns.kept; i++)
        teams[length++] = scene_set_values(set, index)[i] + 1; /* two missing values are equal too */
    if (rule.by_object)
        teams[length++] = object_team(&set->members[index]);
    if (rule.by_tile_layer)
        teams[length++] = set->members[index].tile_layer;
    return length;
}

uint32_t *scene_set_groups(const scene_set *set) {
    if (set->keys->columns.different == 0)
        return NULL;
    uint32_t *groups = must_allocate(set->count, sizeof *groups);
    for (size_t i = 0; i < set->count; i++)
        groups[i] = scene_keys_group(set->keys, scene_set_values(set, i));
    return groups;
}

void scene_set_index(scene_set *set, team_rule rule) {
    size_t columns = set->keys->given->different.count + rule.by_object + rule.by_tile_layer;
    uint32_t *groups = scene_set_groups(set), *teams = must_allocate(set->count * columns, sizeof *teams);
    for (size_t i = 0; i < set->count && columns > 0; i++)
        scene_set_teams(set, i, rule, teams + i * columns);
    collide_scene_spec spec = {.shapes = set->shapes,
                               .count = set->count,
                               .groups = groups,
                               .team_columns = columns,
                               .teams = teams};
    must_succeed(collide_scene_new(&spec, &set->index));
    free(groups);
    free(teams);
}

void scene_set_free(scene_set *set) {
    collide_scene_free(set->index);
    for (size_t i = 0; i < set->count; i++)
        collide_shape_free(set->shapes[i]);
    free(set->shapes);
    free(set->members);
    free(set->values);
    free(set->drawn);
    arena_free(&set->names);
}
