/* What the readers of foreign formats share: reading members by name, and making objects of borrowed values.
 */
#ifndef CLI_FORMATS_MEMBERS_H
#define CLI_FORMATS_MEMBERS_H

#include "input/json.h"

static inline bool is_absent(const cJSON *value) {
    return !value || cJSON_IsNull(value);
}

/* The member's text; "" if it is no string. */
const char *member_text(const cJSON *object, const char *key);

/* On failure these name the key. */
bool member_number(const cJSON *object, const char *key, double *number, problem *why);
bool member_id(const cJSON *object, arena *memory, ident *id, problem *why);
bool member_list(const cJSON *object, const char *key, const cJSON **first, problem *why);

/* Leaves *number as it is if there is no such member. */
bool member_optional_number(const cJSON *object, const char *key, double *number, problem *why);

/* The new member shares its contents with `value`. */
void object_add(arena *memory, cJSON *object, const char *key, const cJSON *value);

/* A copy that lacks the members in `keys`, which ends with NULL. */
cJSON *object_without(arena *memory, const cJSON *object, const char *const *keys);

#endif
