#include "commands/kept_keys.h"

#include <pthread.h>
#include <stdatomic.h>

#include "scene/key_value.h"

enum {
    POOLED_LINES = 1000, /* keys to suggest are taken from these alone, so a long run takes no lock */
};

static atomic_bool has_pairs, is_found[MOST_KEPT_KEYS];
static pthread_mutex_t pool_lock = PTHREAD_MUTEX_INITIALIZER;
static name_pool other_keys;

static bool pair_has_key(const pair_input *pair, const char *key) {
    return json_member(pair->object, key) || (pair->id.text && names_equal(key, "id")) ||
           item_has_key(&(scene_item){.input = pair->shapes[0]}, key) ||
           item_has_key(&(scene_item){.input = pair->shapes[1]}, key);
}

void kept_keys_note(text_list keys, const pair_input *pair, size_t line) {
    bool has_all = true;
    for (size_t i = 0; i < keys.count; i++) {
        if (!is_found[i] && pair_has_key(pair, keys.items[i]))
            is_found[i] = true;
        has_all = has_all && is_found[i];
    }
    if (!has_pairs)
        has_pairs = true;
    if (has_all || line > POOLED_LINES)
        return;
    pthread_mutex_lock(&pool_lock);
    name_pool_add_keys(&other_keys, pair->object);
    for (size_t side = 0; side < 2; side++)
        name_pool_add_item_keys(&other_keys, &(scene_item){.input = pair->shapes[side]});
    pthread_mutex_unlock(&pool_lock);
}

void kept_keys_warn(text_list keys) {
    report log = {0};
    for (size_t i = 0; i < keys.count && has_pairs; i++) {
        if (is_found[i])
            continue;
        const char *meant = name_pool_nearest(&other_keys, keys.items[i]);
        report_warning(&log, NOWHERE, "--keep: no pair or shape has the key \"%s\"%s%s%s",
                       excerpt_of(slice_of(keys.items[i])).text, meant ? "; did you mean \"" : "",
                       excerpt_of(slice_of(meant ? meant : "")).text, meant ? "\"?" : "");
    }
    report_close(&log);
    name_pool_free(&other_keys);
}
