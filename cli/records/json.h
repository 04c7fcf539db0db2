/* cJSON, made strict, and typed access to its values. Trees live in an arena: never call cJSON_Delete. */
#ifndef CLI_RECORDS_JSON_H
#define CLI_RECORDS_JSON_H

#include <cJSON.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"
#include "base/ident.h"
#include "base/messages.h"
#include "collide.h"

#define NO_COMMENTS "a comment is not allowed in JSON"
#define OUT_OF_RANGE "the number is out of range, far beyond the limit of 1e15"
#define TOO_MANY_VERTICES "has more than the limit of 1,000,000 vertices"

enum {
    MAX_JSON_NESTING = 200
};

/* A step on the way from a record to a value: `key[index]`. Each lives on the stack of the reader that took
 * it. */
typedef struct json_step {
    const struct json_step *outer;
    const char *key;
    size_t index; /* or NO_INDEX */
} json_step;

#define NO_INDEX SIZE_MAX

/* Puts the path, which may be NULL, before the field of `why`. Returns false. */
bool problem_along(problem *why, const json_step *path);

/* The tree, or NULL and the reason. Refuses what cJSON lets through: duplicate keys, invalid UTF-8, bad
 * escapes, \u0000, infinite numbers and text after the value. `is_plain` is as in json_frame. */
cJSON *json_parse(slice text, bool is_plain, arena *memory, problem *why);

static inline cJSON *json_parse_text(slice text, arena *memory, problem *why) {
    return json_parse(text, false, memory, why);
}

/* The id of a text that json_parse has refused, if it stands before the fault. */
ident json_salvage_id(slice text, arena *memory);

/* Where the string that `text` starts with ends, or else its line. */
const char *json_string_end(slice text);

/* Refuses an object that has a key twice. */
bool json_check_keys(const cJSON *object, problem *why);

/* How many lines below the start of its record a value stands. json_parse keeps this in `valueint`, and in a
 * number's `valuestring` its digits as written, where the double may have lost some. A cell of a table, or a
 * key of a short form, has there instead what was found of it: the complement of its key_id. */
static inline size_t json_lines_down(const cJSON *value) {
    return value && value->valueint > 0 ? (size_t)value->valueint : 0;
}

static inline bool json_is_cell(const cJSON *value) {
    return value->valueint < 0;
}

/* The member whose key matches in any letter case and padding. NULL if there is none, or no object. */
const cJSON *json_member(const cJSON *object, const char *key);

/* Keeps a member in *slot. Refuses it if a key that reads the same has put a different value there. */
bool json_claim(const cJSON **slot, const cJSON *member, problem *why);

/* problem_set, on the line of `value`. */
bool json_refuse(const cJSON *value, problem *why, const char *format, ...) PRINTF_LIKE(3, 4);

/* Refuses with `must be WANTED, found "n/a"`, or with "is missing" if `value` is NULL. */
bool json_expected(const cJSON *value, const char *wanted, problem *why);

static inline bool number_is_allowed(double number) {
    return fabs(number) <= COLLIDE_MAX_NUMBER;
}

/* Says why a number is not allowed. */
bool number_refuse(double number, problem *why);

typedef struct number_list {
    double *items;
    size_t count;
} number_list;

/* Numbers that commas separate, or else blanks. On failure, `count` is the index of the bad one. */
bool numbers_read(slice text, arena *memory, number_list *list, problem *why);

/* A string may hold JSON, or a list without its brackets, as a cell of a table does: that as a tree, or NULL
 * if it is bad JSON. Any other value is returned for its reader to judge. */
const cJSON *json_unpack(const cJSON *value, arena *memory, problem *why);

/* The readers below refuse NULL as missing. They leave it to the caller to name the key. */

/* A number, or one in quotes, within the limit of 1e15. */
bool json_read_number(const cJSON *value, double *number, problem *why);

/* The same without the limit. */
bool json_read_any_number(const cJSON *value, double *number, problem *why);

/* [x,y] or {"x":..,"y":..} */
bool json_read_point(const cJSON *value, collide_vec *point, problem *why);

/* A list of points, or a flat list of numbers, of at most COLLIDE_MAX_VERTICES. */
bool json_read_points(const cJSON *value, arena *memory, collide_ring *points, problem *why);

/* The same, as the points of a shape. */
bool json_read_vertices(const cJSON *value, arena *memory, collide_spec *spec, problem *why);

/* A string, or a number that can be echoed digit for digit. NULL and null give no id. */
bool json_read_id(const cJSON *value, arena *memory, ident *id, problem *why);

/* As decimal_spell_before, with a sign. */
char *spell_whole_before(char *end, long long number);

/* An empty object, on the line of `near`, which may be NULL. */
cJSON *json_new_object(arena *memory, const cJSON *near);

/* Adds a new node, and returns it. As in cJSON's own lists, the first member's `prev` is the last. */
static inline cJSON *json_link(cJSON *object, cJSON *member) {
    cJSON *first = object->child ? object->child : member;
    if (object->child)
        first->prev->next = member;
    member->next = NULL;
    first->prev = member;
    object->child = first;
    return member;
}

/* Adds a member that shares its key and contents with `value`, and returns it. */
static inline cJSON *json_append(arena *memory, cJSON *object, const cJSON *value) {
    return json_link(object, memcpy(arena_take(memory, 1, sizeof *value), value, sizeof *value));
}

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

/* The members of `first` and then those of `second`, either of which may be NULL. It shares those of
 * `second`, so add nothing to it. */
const cJSON *objects_joined(arena *memory, const cJSON *first, const cJSON *second);

/* A copy that lacks the members in `keys`, which ends with NULL. */
cJSON *object_without(arena *memory, const cJSON *object, const char *const *keys);

#endif
