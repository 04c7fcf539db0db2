#include "scene/scene_set.h"

#include <stdlib.h>

static void make_room(scene_set *set) {
    if (set->count < set->capacity)
        return;
    set->capacity = 2 * set->capacity + 1024;
    set->shapes = must_resize(set->shapes, set->capacity, sizeof(collide_shape *));
    set->members = must_resize(set->members, set->capacity, sizeof *set->members);
    set->groups = must_resize(set->groups, set->capacity, sizeof *set->groups);
    set->latest_objects = must_resize(set->latest_objects, set->capacity, sizeof *set->latest_objects);
    set->differences = must_resize(set->differences, set->capacity * set->keys->different.count + 1,
                                   sizeof *set->differences);
}

/* False if the object has that part already. */
static bool add_part(scene_set *set, uint32_t object, double part) {
    buffer key = {0};
    buffer_printf(&key, "%lu %.17g", (unsigned long)object, part);
    size_t before = set->parts_seen.count;
    numbering_add(&set->parts_seen, &key);
    buffer_free(&key);
    return set->parts_seen.count > before;
}

/* A shape with an id and a `part` number joins the latest object of that id, unless it repeats a number. */
static uint32_t object_of(scene_set *set, const scene_item *item) {
    uint32_t own = (uint32_t)item->position;
    const cJSON *mark = json_member(item->input.extras, "part");
    double part;
    problem ignored;
    set->has_parts |= item->part > 0;
    if (!mark || !item->input.id.text || !json_read_number(mark, &part, &ignored))
        return own;
    set->has_parts = true;
    buffer id = {0};
    buffer_add_text(&id, item->input.id.text);
    size_t known = set->part_ids.count;
    uint32_t *latest = &set->latest_objects[numbering_add(&set->part_ids, &id)];
    buffer_free(&id);
    if (set->part_ids.count > known || !add_part(set, *latest, part)) {
        *latest = own;
        add_part(set, own, part);
    }
    return *latest;
}

static void add_item(scene_set *set, scene_item *item) {
    if (item->position > COLLIDE_MAX_SHAPES || set->count == COLLIDE_MAX_SHAPES)
        fatal("a scene is beyond the limit of %d shapes", COLLIDE_MAX_SHAPES);
    make_room(set);
    size_t at = set->count;
    ident id = item->input.id;
    set->groups[at] =
        scene_keys_number(set->keys, item, &set->differences[at * set->keys->different.count], set->has_key);
    id.text = id.text ? arena_text(&set->names, id.text, strlen(id.text)) : NULL;
    set->members[at] = (set_member){id, (uint32_t)item->position, object_of(set, item)};
    set->shapes[set->count++] = item->shape;
    item->shape = NULL;
    if (set->picture)
        item_draw(set->picture, item, set->role);
}

static void add_items(void *context, scene_item *items, piece *p) {
    (void)p;
    for (scene_item *item = items; item; item = item->next)
        if (item->shape)
            add_item(context, item);
}

size_t scene_set_load(scene_set *set, const char *operand, const options *given) {
    set->has_key = must_allocate(scene_keys_count(set->keys) + 1, sizeof *set->has_key);
    tally total = scene_feed_run(&(scene_feed){set, NULL, add_items}, (text_list){&operand, 1}, given);
    collide_scene_spec spec = {
        .shapes = set->shapes, .count = set->count, .groups = set->keys->same.count ? set->groups : NULL};
    collide_status status = collide_scene_new(&spec, &set->index);
    if (status != COLLIDE_OK)
        fatal("%s", collide_status_text(status));
    return total.errors;
}

void scene_set_free(scene_set *set) {
    collide_scene_free(set->index);
    for (size_t i = 0; i < set->count; i++)
        collide_shape_free(set->shapes[i]);
    free(set->shapes);
    free(set->members);
    free(set->groups);
    free(set->differences);
    free(set->has_key);
    free(set->latest_objects);
    arena_free(&set->names);
    numbering_free(&set->part_ids);
    numbering_free(&set->parts_seen);
}

void require_one_standard_input(const options *given) {
    if (standard_inputs(given->operands) + standard_inputs(given->allow) > 1)
        fatal("only one of the inputs can be standard input");
}

/* A level's ids are bare numbers, so the label adds the object's name. */
size_t item_draw(svg_picture *picture, const scene_item *item, svg_role role) {
    position_text room;
    const char *id = id_or_position(item->input.id, item->position, &room).text;
    const cJSON *name = item_value(item, "name");
    buffer text = {0};
    buffer_add_text(&text, id);
    if (name && cJSON_IsString(name) && name->valuestring[0] && strcmp(name->valuestring, id) != 0)
        buffer_printf(&text, " %s", name->valuestring);
    size_t number = svg_add_shape(picture, &item->input.spec, (ident){buffer_text(&text), false}, role);
    buffer_free(&text);
    return number;
}
