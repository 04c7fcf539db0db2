/* The value of a shape's key, as options name it. A misspelt key must not pass for a missing one, so a watch
 * remembers whether any shape had its key, and what they had instead. */
#ifndef CLI_SCENE_KEY_VALUE_H
#define CLI_SCENE_KEY_VALUE_H

#include "base/numbering.h"
#include "formats/scene_source.h"

/* A set of the two sides of a question. */
enum {
    SIDE_A = 1,
    SIDE_B = 2,
    BOTH_SIDES = SIDE_A | SIDE_B,
};

static inline const char *side_name(unsigned side) {
    return side == SIDE_A ? "first" : "second";
}

/* A string as it is, and any other value as JSON in `scratch`. No text for NULL and null. */
ident value_spelling(const cJSON *value, buffer *scratch);

/* The same for one of the item's other keys, or else its `id` or `type`. */
ident key_value(const scene_item *item, const char *key, buffer *scratch);

/* Even if its value is null. */
bool item_has_key(const scene_item *item, const char *key);

/* The distinct names that were met, up to a limit, to suggest in place of a wrong one. */
typedef struct name_pool {
    numbering known;
    buffer names; /* each with its NUL */
} name_pool;

void name_pool_add(name_pool *pool, const char *name);
void name_pool_add_keys(name_pool *pool, const cJSON *object);
void name_pool_add_item_keys(name_pool *pool, const scene_item *item);

/* NULL unless one is near. */
const char *name_pool_nearest(const name_pool *pool, const char *typed);

/* Ends a message with the nearest name if it is near, or else with a few of those that there are. */
void name_pool_suggest(const name_pool *pool, const char *typed, buffer *message);

void name_pool_free(name_pool *pool);

/* Set the first two members and leave the rest zero. */
typedef struct key_watch {
    const char *option, *key;
    unsigned asked, found; /* on which sides */
    name_pool others;
    buffer scratch;
} key_watch;

/* key_value, valid until the watch reads again. */
ident key_watch_read(key_watch *watch, const scene_item *item, unsigned sides);

/* Reports a key that was asked of some shapes and that none has, and returns false for it. */
bool key_watch_check(const key_watch *watch, report *log);

void key_watch_free(key_watch *watch);

#endif
