/* Trees of cJSON's nodes, which every format but SVG is read from. They live in an arena: never call
 * cJSON_Delete. So that a refusal can tell its place, some members have another meaning than in cJSON:
 *
 * - `prev` is the node's parent. That of JSON in a string is the string, and that of a side file's root is a
 *   cJSON_Raw node with the file's name and first line.
 * - `valueint` is how many lines below the start of its record the node stands. In a cell of a table or a
 *   key of a short form, it is the complement of the key_id.
 * - `valuestring` of a number is its digits as written, where the double may have lost some.
 * - `valuedouble` of a list is the index of its first element, if it stands for a longer list. */
#ifndef CLI_BASE_JSON_H
#define CLI_BASE_JSON_H

#include "base/number.h"
#include "base/task.h"

#define OUT_OF_RANGE "the number is out of range, far beyond the limit of 1e15"
#define TOO_MANY_VERTICES "has more than the limit of 1,000,000 vertices"

/* Over the elements of a list or the members of an object, which may be NULL. */
#define FOR_EACH(item, parent) for (const cJSON *(item) = first_child(parent); item; (item) = (item)->next)

static inline const cJSON *first_child(const cJSON *parent) {
    return parent ? parent->child : NULL;
}

static inline key_id key_of(const cJSON *item) {
    return item->valueint < 0 ? (key_id)~item->valueint : key_of_text(item->string);
}

static inline bool is_absent(const cJSON *value) {
    return !value || cJSON_IsNull(value);
}

/* Absent, or a string of blanks. */
bool json_is_blank(const cJSON *value);

/* ---- Finding. A key matches in any letter case and padding, and `object` may be any value or NULL ---- */

const cJSON *json_member(const cJSON *object, const char *key);

/* The member, or else a stand-in that is missing. */
const cJSON *member(task *in, const cJSON *object, const char *key);

/* The member's text; "" if it is no string. */
const char *member_text(const cJSON *object, const char *key);

/* Whether it is that text, in any letter case and padding. */
static inline bool member_is(const cJSON *object, const char *key, const char *text) {
    return names_equal(member_text(object, key), text);
}

/* A number, even in quotes; else NaN. */
double number_or_nan(const cJSON *value);

/* ---- Reading. Each refuses a value of another kind ---- */

/* With `must be WANTED, found "n/a"`, or with "is missing". */
_Noreturn void json_expected(task *in, const cJSON *value, const char *wanted);

/* Returns the value, if its type is among `types`. */
const cJSON *json_require(task *in, const cJSON *value, int types, const char *wanted);
const cJSON *member_list(task *in, const cJSON *object, const char *key);

/* Refuses a number beyond the limit of 1e15. */
double number_checked(task *in, const cJSON *at, double number);

/* A number, or one in quotes; the first has no limit. */
double json_any_number(task *in, const cJSON *value);
double json_number(task *in, const cJSON *value);
double member_number(task *in, const cJSON *object, const char *key);
double member_number_or(task *in, const cJSON *object, const char *key, double otherwise);
int32_t member_whole(task *in, const cJSON *object, const char *key, int32_t least, int32_t most);

/* Its place among `names`, as in place_among; 0 if it is blank. */
int member_choice(task *in, const cJSON *object, const char *key, const char *names);

/* [x,y] or {"x":..,"y":..} */
collide_vec json_point(task *in, const cJSON *value);

/* A list of points, or a flat list of numbers, of at most COLLIDE_MAX_VERTICES. */
collide_ring json_points(task *in, const cJSON *value);

/* A string, or a number that can be echoed digit for digit; or, if it is absent, no id. */
ident json_id(task *in, const cJSON *value);

/* Refuses a member whose key reads the same as that of `earlier`, which may be NULL, unless they agree. */
void json_refuse_twin(task *in, const cJSON *earlier, const cJSON *later);

/* ---- Building ---- */

typedef struct built_node {
    cJSON node, *last;
} built_node;

/* cJSON's members are not const, though nothing is changed through these. */
static inline void *unconst(const void *pointer) {
    void *plain;
    memcpy(&plain, &pointer, sizeof plain);
    return plain;
}

/* A node to add to, or to name a place by. It has its parent's line, but is not among its children. `parent`,
 * and `key`, which is not copied, may be NULL. */
static inline cJSON *json_new(arena *memory, const cJSON *parent, const char *key, int type) {
    built_node *made = arena_take(memory, 1, sizeof *made);
    made->node = (cJSON){.prev = unconst(parent),
                         .type = type,
                         .valueint = parent && parent->valueint > 0 ? parent->valueint : 0,
                         .string = unconst(key)};
    return &made->node;
}

static inline cJSON *json_link(cJSON *parent, cJSON *child) {
    built_node *built = (built_node *)parent;
    *(parent->child ? &built->last->next : &parent->child) = child;
    return built->last = child;
}

/* Adds a node that shares its contents and its place with `value`. `key` may be NULL, to keep that of the
 * value. */
cJSON *json_add(arena *memory, cJSON *parent, const char *key, const cJSON *value);

/* The same, unless `value` is NULL or a key is spelt just so already. */
void json_add_missing(arena *memory, cJSON *object, const char *key, const cJSON *value);

/* These add a new node. The text is copied. */
static inline cJSON *json_add_new(arena *memory, cJSON *parent, const char *key, int type) {
    return json_link(parent, json_new(memory, parent, key, type));
}
cJSON *json_add_text(arena *memory, cJSON *parent, const char *key, slice text);
void json_add_number(arena *memory, cJSON *parent, const char *key, double number);

/* The members of `first` and then those of `second`, either of which may be NULL. It shares those of
 * `second`, so add nothing to it. */
const cJSON *objects_joined(arena *memory, const cJSON *first, const cJSON *second);

/* A copy that lacks the members whose keys are among `keys`. */
cJSON *object_without(arena *memory, const cJSON *object, const char *keys);

/* A copy that shares nothing with the original, which may be NULL, and has no place. */
cJSON *json_copy(arena *memory, const cJSON *value);

/* ---- Writing, compactly. Numbers read back exactly ---- */

/* Quoted, and with every control character escaped. A byte that is not UTF-8 becomes U+FFFD. */
void json_write_string(buffer *out, const char *text);

void json_write_id(buffer *out, ident id);
void json_write_value(buffer *out, const cJSON *value);

/* A string as it is, and any other value as JSON. No text if it is absent. */
ident json_spelling(arena *memory, const cJSON *value);

static inline ident ident_copy(arena *memory, ident id) {
    return (ident){arena_string(memory, id.text), id.is_number};
}

/* What answers call a shape: its id, or else its position. */
ident id_or_position(arena *memory, ident id, size_t position);

#endif
