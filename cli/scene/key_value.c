#include "scene/key_value.h"

#include <stdlib.h>

#include "base/shape_types.h"
#include "output/json_out.h"

enum {
    MOST_POOLED = 1 << 16,
    MOST_LISTED = 8,
};

ident value_spelling(const cJSON *value, buffer *scratch) {
    if (!value || cJSON_IsNull(value))
        return (ident){0};
    if (cJSON_IsString(value))
        return (ident){value->valuestring, false};
    scratch->length = 0;
    json_write_value(scratch, value);
    return (ident){buffer_text(scratch), true};
}

static ident built_in_value(const scene_item *item, const char *key) {
    if (names_equal(key, "id"))
        return item->input.id;
    return (ident){names_equal(key, "type") ? shape_types[item->input.spec.kind].name.text : NULL, false};
}

bool item_has_key(const scene_item *item, const char *key) {
    return item_value(item, key) || built_in_value(item, key).text;
}

ident key_value(const scene_item *item, const char *key, buffer *scratch) {
    const cJSON *value = item_value(item, key);
    return value ? value_spelling(value, scratch) : built_in_value(item, key);
}

void name_pool_add(name_pool *pool, const char *name) {
    size_t count = pool->known.count;
    if (count < MOST_POOLED && numbering_add(&pool->known, slice_of(name)) == count)
        buffer_add(&pool->names, name, strlen(name) + 1);
}

/* Of equally near names it takes the first in byte order, so the order of adding them does not matter. */
const char *name_pool_nearest(const name_pool *pool, const char *typed) {
    suggestion best = suggestion_for(slice_of(typed));
    const char *name = pool->names.bytes;
    for (size_t i = 0; i < pool->known.count; i++, name += strlen(name) + 1) {
        suggestion search = suggestion_for(slice_of(typed));
        suggestion_offer(&search, name);
        if (!best.name || search.edits < best.edits ||
            (search.edits == best.edits && strcmp(name, best.name) < 0))
            best = search;
    }
    return suggestion_likely(&best);
}

void name_pool_suggest(const name_pool *pool, const char *typed, buffer *message) {
    const char *name = name_pool_nearest(pool, typed);
    if (name) {
        buffer_printf(message, "; did you mean \"%s\"?", excerpt_of(slice_of(name)).text);
        return;
    }
    name = pool->names.bytes;
    for (size_t i = 0; i < pool->known.count && i < MOST_LISTED; i++, name += strlen(name) + 1)
        buffer_printf(message, "%s\"%s\"", i ? ", " : "; found ", excerpt_of(slice_of(name)).text);
    if (pool->known.count > MOST_LISTED)
        buffer_add_text(message, " and more, which `collide shapes` shows");
}

void name_pool_free(name_pool *pool) {
    numbering_free(&pool->known);
    buffer_free(&pool->names);
}

void name_pool_add_keys(name_pool *pool, const cJSON *object) {
    for (const cJSON *member = cJSON_IsObject(object) ? object->child : NULL; member; member = member->next)
        name_pool_add(pool, member->string);
}

void name_pool_add_item_keys(name_pool *pool, const scene_item *item) {
    name_pool_add_keys(pool, item->input.keys);
}

ident key_watch_read(key_watch *watch, const scene_item *item, unsigned sides) {
    const cJSON *member = item_value(item, watch->key);
    ident value = member ? value_spelling(member, &watch->scratch) : built_in_value(item, watch->key);
    watch->asked |= sides;
    watch->found |= member || value.text ? sides : 0;
    if (!watch->found)
        name_pool_add_item_keys(&watch->others, item);
    return value;
}

bool key_watch_check(const key_watch *watch, report *log) {
    if (!watch->asked || watch->found)
        return true;
    buffer hint = {0};
    name_pool_suggest(&watch->others, watch->key, &hint);
    report_error(log, NOWHERE, "%s: no shape has the key \"%s\"%s", watch->option,
                 excerpt_of(slice_of(watch->key)).text, buffer_text(&hint));
    buffer_free(&hint);
    return false;
}

void key_watch_free(key_watch *watch) {
    name_pool_free(&watch->others);
    buffer_free(&watch->scratch);
}
