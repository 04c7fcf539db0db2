#include "scene/keys.h"

#include <math.h>

#include "base/decimal.h"
#include "output/json_out.h"

ident value_spelling(const cJSON *value, buffer *scratch) {
    if (!value || cJSON_IsNull(value))
        return (ident){0};
    if (cJSON_IsString(value))
        return (ident){value->valuestring, false};
    scratch->length = 0;
    json_write_value(scratch, value);
    return (ident){buffer_text(scratch), true};
}

/* A MultiPolygon is a polygon, as it is to who wrote it. */
static collide_kind kind_of(const shape_input *shape) {
    for (size_t i = 1; i < shape->part_count; i++)
        if (shape->parts[i].spec.kind != shape->parts[0].spec.kind)
            return COLLIDE_UNION;
    return shape->is_multi && shape->part_count > 0 ? shape->parts[0].spec.kind : shape->spec.kind;
}

ident key_value(const scene_item *item, const char *key, buffer *scratch) {
    const cJSON *value = item_value(item, key);
    if (value)
        return value_spelling(value, scratch);
    if (names_equal(key, "id"))
        return item->input.id;
    return (ident){names_equal(key, "type") ? shape_types[kind_of(&item->input)].name.text : NULL, false};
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
ident name_by_keys(const scene_item *item, text_list keys, arena *memory) {
    buffer scratch = {0};
    ident name = {0};
    for (size_t i = 0; i < keys.count; i++) {
        ident value = key_value(item, keys.items[i], &scratch);
        if (!value.text || !value.text[0])
            continue;
        size_t before = name.text ? strlen(name.text) + 1 : 0, size = strlen(value.text) + 1;
        char *text = arena_take(memory, before + size, 1);
        if (name.text) {
            memcpy(text, name.text, before);
            text[before - 1] = ',';
        }
        memcpy(text + before, value.text, size);
        name = (ident){text, before == 0 && value.is_number && (is_digit(text[0]) || text[0] == '-')};
    }
    buffer_free(&scratch);
    return name;
}

cJSON *keys_copy(arena *memory, const cJSON *keys) {
    if (!keys)
        return NULL;
    cJSON *copy = arena_take(memory, 1, sizeof *copy), **end = &copy->child;
    *copy = (cJSON){.type = keys->type, .valuedouble = keys->valuedouble};
    copy->string = keys->string ? arena_text(memory, keys->string, strlen(keys->string)) : NULL;
    copy->valuestring =
        keys->valuestring ? arena_text(memory, keys->valuestring, strlen(keys->valuestring)) : NULL;
    for (const cJSON *member = keys->child; member; member = member->next, end = &(*end)->next)
        *end = keys_copy(memory, member);
    return copy;
}
