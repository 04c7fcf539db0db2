#include "scene/scene_keys.h"

#include <stdlib.h>

/* The first byte of what is numbered. */
enum {
    MARK_STRING = 's',
    MARK_LITERAL = 'l',
    MARK_OBJECT = 'o',
    MARK_GROUP = 'g',
};

static uint32_t number_of(scene_keys *keys, char mark, const void *bytes, size_t length) {
    keys->spelling.length = 0;
    buffer_add_char(&keys->spelling, mark);
    buffer_add(&keys->spelling, bytes, length);
    size_t known = keys->numbers.count;
    uint32_t number = numbering_add(&keys->numbers, buffer_slice(&keys->spelling));
    if (number == known) {
        keys->values = must_extend(keys->values, number, sizeof *keys->values);
        bool is_value = mark == MARK_STRING || mark == MARK_LITERAL;
        keys->values[number] =
            (ident){is_value ? arena_text(&keys->memory, bytes, length) : NULL, mark == MARK_LITERAL};
    }
    return number;
}

/* Where values are compared, a number equals the same number in quotes. */
static uint32_t number_value(scene_keys *keys, ident value, bool is_compared) {
    char mark = value.is_number && !is_compared ? MARK_LITERAL : MARK_STRING;
    return value.text ? number_of(keys, mark, value.text, strlen(value.text)) : NO_VALUE;
}

static size_t add_columns(scene_keys *keys, const char *option, text_list names) {
    size_t first = keys->columns.count;
    keys->watches = must_resize(keys->watches, first + names.count, sizeof *keys->watches);
    for (size_t i = 0; i < names.count; i++)
        keys->watches[keys->columns.count++] = (key_watch){.option = option, .key = names.items[i]};
    return first;
}

scene_keys scene_keys_of(const options *given) {
    scene_keys keys = {.given = given,
                       .choice = selection_of(given),
                       .id = {.option = "--id", .key = given->id},
                       .merge = {.option = "--merge", .key = given->merge}};
    add_columns(&keys, "--same", given->same);
    keys.columns.different = add_columns(&keys, "--different", given->different);
    keys.columns.kept = add_columns(&keys, "--keep", given->keep);
    keys.columns.drawn =
        add_columns(&keys, "--svg", (text_list){(const char *[]){"name", "layer"}, given->svg ? 2 : 0});
    number_of(&keys, MARK_GROUP, "", 0); /* takes NO_VALUE */
    return keys;
}

static void look_for(key_watch *watch, const scene_item *item, unsigned sides) {
    if (watch->key && (sides & ~watch->found))
        key_watch_read(watch, item, sides);
}

/* A key exists even if the only shapes that have it fail a test. */
unsigned scene_keys_select(scene_keys *keys, const scene_item *item, unsigned sides) {
    look_for(&keys->id, item, sides);
    look_for(&keys->merge, item, sides);
    for (size_t i = 0; i < keys->columns.drawn; i++)
        look_for(&keys->watches[i], item, sides);
    return selection_sides(&keys->choice, item, sides);
}

/* The value of --id or --merge. An id is a string or a number, so any other value names by its spelling, and
 * an empty text, which editors write for a field left blank, names nothing. */
static ident name_by(key_watch *watch, const scene_item *item) {
    ident value = watch->key ? key_value(item, watch->key, &watch->scratch) : (ident){0};
    if (!value.text || !value.text[0])
        return (ident){0};
    value.is_number &= is_digit(value.text[0]) || value.text[0] == '-';
    return value;
}

ident scene_keys_name(scene_keys *keys, const scene_item *item) {
    ident name = name_by(&keys->id, item);
    return name.text ? name : item->input.id;
}

uint32_t scene_keys_merge(scene_keys *keys, const scene_item *item, ident *name) {
    ident value = name_by(&keys->merge, item);
    uint32_t number = number_value(keys, value, true);
    if (number != NO_VALUE)
        *name = (ident){keys->values[number].text, value.is_number};
    return number;
}

uint32_t scene_keys_object(scene_keys *keys, uint32_t object) {
    return number_of(keys, MARK_OBJECT, &object, sizeof object);
}

void scene_keys_read_values(scene_keys *keys, const scene_item *item, uint32_t *values) {
    for (size_t i = 0; i < keys->columns.count; i++) {
        key_watch *watch = &keys->watches[i];
        values[i] = number_value(keys, key_value(item, watch->key, &watch->scratch), i < keys->columns.kept);
    }
}

uint32_t scene_keys_group(scene_keys *keys, const uint32_t *values) {
    return number_of(keys, MARK_GROUP, values, keys->columns.different * sizeof *values);
}

void scene_keys_check(scene_keys *keys, report *log) {
    selection_check(&keys->choice, BOTH_SIDES, log);
    key_watch_check(&keys->id, log);
    key_watch_check(&keys->merge, log);
    for (size_t i = 0; i < keys->columns.drawn; i++) {
        const key_watch *watch = &keys->watches[i];
        if (key_watch_check(watch, log) && i < keys->columns.kept && watch->found != watch->asked)
            report_warning(log, NOWHERE, "%s: no shape of the %s set has the key \"%s\"", watch->option,
                           side_name(watch->asked & ~watch->found), excerpt_of(slice_of(watch->key)).text);
    }
}

void scene_keys_free(scene_keys *keys) {
    selection_free(&keys->choice);
    key_watch_free(&keys->id);
    key_watch_free(&keys->merge);
    for (size_t i = 0; i < keys->columns.count; i++)
        key_watch_free(&keys->watches[i]);
    free(keys->watches);
    numbering_free(&keys->numbers);
    free(keys->values);
    buffer_free(&keys->spelling);
    arena_free(&keys->memory);
}
