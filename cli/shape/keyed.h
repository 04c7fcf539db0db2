/* A record's members sorted by the table of keys, and what the keys that any shape may have do to it. */
#ifndef CLI_SHAPE_KEYED_H
#define CLI_SHAPE_KEYED_H

#include "records/reading.h"

#define TURN_KEYS (KEY_RANGE(KEY_LIKE_ANGLE, KEY_LIKE_PIVOT) | KEY_BIT(KEY_SCALE))

typedef struct keyed_record {
    const cJSON *object; /* without the keys of --ignore */
    key_set present, repeated;
    key_set attributes;              /* keys that are only data in this record */
    bool is_nested;                  /* a member with an unknown key is a list or an object */
    const cJSON *members[KEY_COUNT]; /* the first of each key that is present */
} keyed_record;

static inline key_id key_of(const cJSON *member) {
    return json_is_cell(member) ? (key_id)~member->valueint : key_of_text(member->string);
}

/* The object as --ignore leaves it. */
const cJSON *without_ignored(const reading *in, const cJSON *object);

void keyed_sort(const reading *in, const cJSON *object, keyed_record *keyed);

/* NULL if there is none. */
static inline const cJSON *keyed_member(const keyed_record *keyed, key_id key) {
    return key_is_in(key, keyed->present) ? keyed->members[key] : NULL;
}

/* Refuses two spellings of one of these keys, unless they agree. */
bool keyed_check_repeats(const keyed_record *keyed, key_set keys, problem *why);

/* Reads the id, the pose, `part` and `crs`, and puts all keys but those and the `used` ones into the shape's
 * bag. Refuses a key that would change the shape if it were applied. `is_ours` if the record is written in
 * our own keys, so that one of another type may surprise. */
bool keyed_finish(reading *in, const keyed_record *keyed, key_set used, bool is_ours, shape_input *shape);

/* Refuses a member with one of these keys, with this advice, unless its value would change nothing or an
 * option names it. */
bool keyed_refuse_unapplied(reading *in, const cJSON *object, key_set keys, const char *advice);

/* The name in a `crs`, as a string, a number or GeoJSON's object. Null leaves *declared as it is. */
bool crs_read(reading *in, const cJSON *crs, const space **declared);

/* The commands go to the arena. Both leave it to the caller to name the key. */
bool path_read_data(reading *in, slice data, collide_path *path);
bool path_read_fill_rule(reading *in, slice name, collide_fill_rule *fill_rule);

/* One of the shape's other keys, or its `part`; or NULL. An exact spelling wins over another letter case. */
const cJSON *shape_value(const shape_input *shape, const char *key);

/* Whether a key of the bag would be used, refused or newly warned of, if it stood beside the shape's own. */
bool shape_key_is_taken(const shape_input *shape, const char *key);

/* For a key of the bag where nothing will use it. Silent if the key has had its warning. */
void shape_warn_of_unused(reading *in, const cJSON *member, const shape_type *type);

#endif
