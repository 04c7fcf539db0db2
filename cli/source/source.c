#include "source/source.h"

enum {
    BATCH_ITEMS = 100 /* they fit the block that an arena keeps */
};

void item_keep(scene_item *item, arena *memory) {
    if (item->owner && item->owner->shape) {
        arena_own(memory, item->shape);
        item->owner->shape = NULL;
    }
}

void item_report(task *in, ident id, const problem *why) {
    buffer subject = {.memory = in->memory};
    if (id.text) {
        buffer_add_text(&subject, "id ");
        json_write_id(&subject, id);
        buffer_add_text(&subject, ": ");
    }
    report_problem(in, buffer_text(&subject), why);
}

const cJSON *item_value(const scene_item *item, const char *key) {
    const cJSON *value =
        item->input.part && names_equal(key, "part") ? item->input.part : json_member(item->input.keys, key);
    return !value && item->type_is_class && names_equal(key, "type") ? json_member(item->input.keys, "class")
                                                                     : value;
}

/* A MultiPolygon is a polygon, as it is to who wrote it. */
static collide_kind kind_of(const shape_input *shape) {
    for (size_t i = 1; i < shape->part_count; i++)
        if (shape->parts[i].spec.kind != shape->parts[0].spec.kind)
            return COLLIDE_UNION;
    return shape->is_multi && shape->part_count > 0 ? shape->parts[0].spec.kind : shape->spec.kind;
}

ident key_value(arena *memory, const scene_item *item, const char *key) {
    const cJSON *value = item_value(item, key);
    if (value || names_equal(key, "id"))
        return value ? json_spelling(memory, value) : item->input.id;
    return (ident){names_equal(key, "type") ? shape_types[kind_of(&item->input)].name.text : NULL, false};
}

/* A column of floats, as from pandas, has 1.0 for 1. Other zeros may tell two names apart: 007, or 1.10. */
slice value_compared(const char *text) {
    const char *first = text + (*text == '-'), *end = first;
    while (is_digit(*end))
        end++;
    bool is_whole = end > first && (strcmp(end, ".0") == 0 || strcmp(end, ",0") == 0);
    return (slice){text, is_whole ? end : end + strlen(end)};
}

/* A table's cell keeps its decimal comma. Before exactly three digits, that could mark thousands. */
double value_number(ident value) {
    double number = 0;
    if (!value.text)
        return NAN;
    if (decimal_read(slice_of(value.text), &number))
        return number;
    excerpt spelt = excerpt_of(slice_of(value.text));
    char *comma = strchr(spelt.text, ',');
    if (!comma || (strlen(comma + 1) == 3 && spelt.text[spelt.text[0] == '-'] != '0'))
        return NAN;
    *comma = '.';
    return decimal_read(slice_of(spelt.text), &number) ? number : NAN;
}

/* An id is a string or a number, so any other value names by its spelling, and an empty text, which editors
 * write for a field left blank, names nothing. */
ident name_by_keys(arena *memory, const scene_item *item, text_list keys) {
    ident name = {0};
    for (size_t i = 0; i < keys.count; i++) {
        ident value = key_value(memory, item, keys.items[i]);
        if (value.text && value.text[0] && name.text)
            name = (ident){arena_printf(memory, "%s,%s", name.text, value.text), false};
        else if (value.text && value.text[0])
            name = (ident){value.text, value.is_number && (is_digit(value.text[0]) || value.text[0] == '-')};
    }
    return name;
}

unsigned source_sides(scene_source *source, const shape_input *probe, const char *only) {
    const source_request *wants = source->wants;
    piece_await_turn(source->p);
    source->is_scene = true;
    scene_item item = {.position = wants->objects + source->objects,
                       .type_is_class = source->type_is_class,
                       .input = *probe};
    return wants->choice ? selection_sides(source->in, wants->choice, &item, wants->sides, only)
                         : wants->sides;
}

shape_input *source_begin(scene_source *source) {
    source->objects++;
    source->in->id = source->pending.id = (ident){0};
    return &source->pending;
}

static scene_item *append(scene_source *source, const shape_input *input) {
    scene_item *item = arena_take(source->in->memory, 1, sizeof *item);
    memset(item, 0, offsetof(scene_item, input));
    item->input = *input;
    item->position = source->objects;
    item->where = source->in->where;
    item->type_is_class = source->type_is_class;
    item->input.space = item->input.space ? item->input.space : source->space;
    *(source->last ? &source->last->next : &source->first) = item;
    return source->last = item;
}

scene_item *source_refuse(scene_source *source) {
    task *in = source->in;
    scene_item *item =
        append(source, &(shape_input){.id = source->pending.id.text ? source->pending.id : in->id});
    item->why = COPY(in->memory, &in->why, 1);
    item->awaits_report = source->in_array && !item->input.id.text;
    if (!item->awaits_report)
        item_report(in, item->input.id, item->why);
    return item;
}

void source_refuse_stray(scene_source *source) {
    report_problem(source->in, "", &source->in->why);
}

scene_item *source_add_built(scene_source *source, const cJSON *at, const shape_input *input,
                             collide_shape *built) {
    scene_item *item = append(source, input);
    item->shape = built;
    for (item->owner = source->in->memory->owners; item->owner->shape != built;)
        item->owner = item->owner->older;
    item->where.line += at && at->valueint > 0 && item->where.line ? (size_t)at->valueint : 0;
    return item;
}

/* In a foreign format, the key that the library names does not exist. */
static scene_item *add_whole(scene_source *source, const cJSON *at, const shape_input *input) {
    TRY (source->in) {
        unsigned flags = input->is_multi && input->part_count == 0 ? BUILD_AGAIN : at ? 0 : BUILD_NAMES_KEYS;
        source_add_built(source, at, input, build_shape(source->in, at, input, flags));
    } else {
        source->pending.id = input->id;
        source_refuse(source);
    }
    return source->last;
}

scene_item *source_add(scene_source *source, const cJSON *at, const shape_input *input) {
    if (!input->is_multi || !source->in->given->parts || input->part_count == 0)
        return add_whole(source, at, input);
    for (size_t i = 0; i < input->part_count; i++) {
        shape_input part = input->parts[i];
        part.id = input->id;
        part.keys = input->keys;
        part.space = input->space;
        source_add(source, at, &part)->part = i + 1;
    }
    return source->last;
}

static void hand_on(scene_source *source, arena *next) {
    source->wants->flush(source);
    source->in->memory = next;
    arena_reset(&source->batch);
}

void source_count_batched(scene_source *source) {
    source->lasting = source->lasting ? source->lasting : source->in->memory;
    if (++source->batched % BATCH_ITEMS == 0)
        hand_on(source, &source->batch);
}

void source_end_batch(scene_source *source) {
    if (source->in->memory == &source->batch)
        hand_on(source, source->lasting);
    arena_free(&source->batch);
}
