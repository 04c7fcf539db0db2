#include "formats/scene_source.h"

#include "output/json_out.h"
#include "shape/build.h"

void source_free(scene_source *source) {
    for (scene_item *item = source->first; item; item = item->next)
        collide_shape_free(item->shape);
    source->first = source->last = NULL;
}

static scene_item *append(scene_source *source, const shape_input *input) {
    scene_item *item = arena_take(source->in.memory, 1, sizeof *item);
    memset(item, 0, offsetof(scene_item, input));
    item->input = *input;
    item->position = source->objects;
    item->where = source->in.where;
    item->input.space = item->input.space ? item->input.space : source->space;
    *(source->last ? &source->last->next : &source->first) = item;
    source->last = item;
    return item;
}

/* Takes over `message`, which names the shape. */
static void report_named(report *log, place where, buffer *message, const problem *why) {
    problem_write(message, why);
    report_error(log, place_below(where, why->lines_down), "%s", buffer_text(message));
    buffer_free(message);
}

void item_report(report *log, place where, ident id, const problem *why) {
    buffer message = {0};
    if (id.text) {
        buffer_add_text(&message, "id ");
        json_write_id(&message, id);
        buffer_add_text(&message, ": ");
    }
    report_named(log, where, &message, why);
}

void item_report_position(report *log, const scene_item *item) {
    buffer message = {0};
    buffer_printf(&message, "shape %zu: ", item->position);
    report_named(log, item->where, &message, item->why);
}

static void report_along(scene_source *source, ident id, const json_step *path) {
    if (source->in.why.was_reported)
        return;
    problem_along(&source->in.why, path);
    item_report(source->in.log, source->in.where, id, &source->in.why);
}

scene_item *source_refuse(scene_source *source, ident id, const json_step *path) {
    bool awaits_report = source->in_array && !id.text && !path;
    if (!awaits_report)
        report_along(source, id, path);
    problem *why = arena_take(source->in.memory, 1, sizeof *why);
    *why = source->in.why;
    scene_item *item = append(source, &(shape_input){.id = id});
    item->why = why;
    item->awaits_report = awaits_report;
    return item;
}

void source_refuse_stray(scene_source *source, const json_step *path) {
    report_along(source, (ident){0}, path);
}

static scene_item *add_parts(scene_source *source, const shape_input *whole, const cJSON *value,
                             const json_step *path) {
    scene_item *item = NULL;
    for (size_t i = 0; i < whole->part_count; i++) {
        shape_input part = whole->parts[i];
        part.id = whole->id;
        part.keys = whole->keys;
        part.space = whole->space;
        item = source_add(source, &part, value, path);
        item->part = i + 1;
    }
    return item;
}

scene_item *source_add_built(scene_source *source, const shape_input *input, collide_shape *shape,
                             const cJSON *value) {
    scene_item *item = append(source, input);
    item->shape = shape;
    item->where = value ? place_of(&source->in, value) : item->where;
    return item;
}

scene_item *source_add(scene_source *source, const shape_input *input, const cJSON *value,
                       const json_step *path) {
    collide_shape *shape = NULL;
    if (input->is_multi && input->part_count == 0)
        must_succeed(collide_shape_new_empty(&shape));
    else if (input->is_multi && source->in.options.parts)
        return add_parts(source, input, value, path);
    else
        shape = build_shape(&source->in, input, NULL);
    if (shape)
        return source_add_built(source, input, shape, value);
    source->in.why.lines_down = json_lines_down(value);
    if (path) /* in a foreign format, the key that the library names does not exist */
        source->in.why.field[0] = '\0';
    return source_refuse(source, input->id, path);
}

const cJSON *item_value(const scene_item *item, const char *key) {
    const cJSON *value = shape_value(&item->input, key);
    return !value && item->type_is_class && names_equal(key, "type") ? shape_value(&item->input, "class")
                                                                     : value;
}
