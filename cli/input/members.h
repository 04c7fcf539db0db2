/* Reads the members of a JSON object by name, and makes objects of borrowed values. */
#ifndef CLI_INPUT_MEMBERS_H
#define CLI_INPUT_MEMBERS_H

#include "input/json.h"

static inline bool is_absent(const cJSON *value) {
    return !value || cJSON_IsNull(value);
}

/* `value`, or "" in the place of NULL. */
const cJSON *or_empty_text(const cJSON *value);

/* The member's text; "" if it is no string. */
const char *member_text(const cJSON *object, const char *key);

/* Whether it is that text, in any letter case and padding. */
static inline bool member_is(const cJSON *object, const char *key, const char *text) {
    return names_equal(member_text(object, key), text);
}

/* A number, even in quotes; else NaN. */
double number_or_nan(const cJSON *value);

/* A cell's value or a gid. The caller names the key. */
bool json_read_unsigned(const cJSON *value, uint32_t *number, problem *why);

/* Like problem_in_key, and puts the fault on the member's line, or on its object's if it is missing. */
bool problem_in_member(problem *why, const cJSON *object, const char *key);

/* Refuses the member with `must be WANTED`, or as missing. */
bool member_expected(const cJSON *object, const char *key, const char *wanted, problem *why);

/* On failure these name the key. */
bool member_number(const cJSON *object, const char *key, double *number, problem *why);
bool member_point(const cJSON *object, const char *key, collide_vec *point, problem *why);
bool member_id(const cJSON *object, arena *memory, ident *id, problem *why);
bool member_list(const cJSON *object, const char *key, const cJSON **first, problem *why);

/* Leaves *number as it is if there is no such member. */
bool member_optional_number(const cJSON *object, const char *key, double *number, problem *why);

/* A whole number from `least` to `most`. */
bool member_whole(const cJSON *object, const char *key, int32_t least, int32_t most, int32_t *number,
                  problem *why);

/* Which of `names` the member is; 0 if there is no such member. */
bool member_choice(const cJSON *object, const char *key, const char *const *names, size_t count,
                   size_t *index, problem *why);

/* The first element of a list, or member of an object, that may be missing; or NULL. */
const cJSON *member_first(const cJSON *object, const char *key);

/* The new member shares its contents with `value`. */
void object_add(arena *memory, cJSON *object, const char *key, const cJSON *value);

/* The same, unless `value` is NULL or a key is spelled just so already. */
void object_add_missing(arena *memory, cJSON *object, const char *key, const cJSON *value);

/* These copy the key and the text, and give the member its parent's line. In a list, `key` is NULL. */
cJSON *member_new(arena *memory, cJSON *parent, const char *key, int type);
void member_new_text(arena *memory, cJSON *parent, const char *key, slice text);
void member_new_number(arena *memory, cJSON *parent, const char *key, double number);

/* A copy that lacks the members in `keys`, which ends with NULL. */
cJSON *object_without(arena *memory, const cJSON *object, const char *const *keys);

#endif
