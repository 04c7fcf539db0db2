#include "scene/scene_keys.h"

#include "base/shape_types.h"
#include "output/json_out.h"

static const char *key_at(const scene_keys *keys, size_t index) {
    return index < keys->same.count ? keys->same.items[index]
                                    : keys->different.items[index - keys->same.count];
}

static const char *built_in_value(const scene_item *item, const char *key) {
    if (names_equal(key, "id"))
        return item->input.id.text;
    return names_equal(key, "type") ? shape_types[item->input.spec.kind].name.text : NULL;
}

/* A number spells as its quoted twin does. A missing key spells as null does, and unlike any string. */
static void spell_value(scene_keys *keys, const scene_item *item, size_t index, bool *seen) {
    const char *key = key_at(keys, index);
    const cJSON *value = item_value(item, key);
    const char *text = value ? cJSON_GetStringValue(value) : built_in_value(item, key);
    seen[index] |= value || text;
    if (text)
        buffer_add_text(&keys->spelling, text);
    else if (value && !cJSON_IsNull(value))
        json_write_value(&keys->spelling, value);
    else
        buffer_add_char(&keys->spelling, '\xFF');
    buffer_add_char(&keys->spelling, '\0');
}

uint32_t scene_keys_number(scene_keys *keys, const scene_item *item, uint32_t *differences, bool *seen) {
    for (size_t i = 0; i < keys->different.count; i++) {
        keys->spelling.length = 0;
        spell_value(keys, item, keys->same.count + i, seen);
        differences[i] = numbering_add(&keys->values, &keys->spelling);
    }
    keys->spelling.length = 0;
    for (size_t i = 0; i < keys->same.count; i++)
        spell_value(keys, item, i, seen);
    return keys->same.count ? numbering_add(&keys->values, &keys->spelling) : 0;
}

void scene_keys_check(const scene_keys *keys, const bool *seen_in_a, const bool *seen_in_b, report *log) {
    for (size_t i = 0; i < scene_keys_count(keys); i++) {
        const char *option = i < keys->same.count ? "--same" : "--different";
        excerpt key = excerpt_of(slice_of(key_at(keys, i)));
        if (!seen_in_a[i] && !(seen_in_b && seen_in_b[i]))
            report_error(log, NOWHERE, "%s: no shape has the key \"%s\"; `collide shapes` shows the keys",
                         option, key.text);
        else if (seen_in_b && seen_in_a[i] != seen_in_b[i])
            report_warning(log, NOWHERE, NULL, "%s: no shape of the %s set has the key \"%s\"", option,
                           seen_in_a[i] ? "second" : "first", key.text);
    }
}

void scene_keys_free(scene_keys *keys) {
    numbering_free(&keys->values);
    buffer_free(&keys->spelling);
}
