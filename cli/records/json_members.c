/* Reads points, finds and reads the members of an object by name, and makes objects of borrowed values. */
#include <math.h>

#include "records/json.h"

const cJSON *json_member(const cJSON *object, const char *key) {
    if (!cJSON_IsObject(object))
        return NULL;
    for (const cJSON *member = object->child; member; member = member->next)
        if (member->string[0] == key[0] && strcmp(member->string, key) == 0)
            return member;
    for (const cJSON *member = object->child; member; member = member->next)
        if (names_equal(member->string, key))
            return member;
    return NULL;
}

bool json_claim(const cJSON **slot, const cJSON *member, problem *why) {
    const cJSON *earlier = *slot;
    *slot = member;
    if (!earlier || number_or_nan(earlier) == number_or_nan(member))
        return true;
    json_refuse(member, why, "duplicate key: it reads the same as \"%s\"",
                excerpt_of(slice_of(earlier->string)).text);
    return problem_in_key(why, member->string);
}

const cJSON *or_empty_text(const cJSON *value) {
    static char no_text[] = "";
    static const cJSON empty = {.type = cJSON_String, .valuestring = no_text};
    return value ? value : &empty;
}

const char *member_text(const cJSON *object, const char *key) {
    const cJSON *value = json_member(object, key);
    return value && cJSON_IsString(value) ? value->valuestring : "";
}

bool problem_in_member(problem *why, const cJSON *object, const char *key) {
    const cJSON *value = json_member(object, key);
    why->lines_down = json_lines_down(value ? value : object);
    return problem_in_key(why, key);
}

bool member_expected(const cJSON *object, const char *key, const char *wanted, problem *why) {
    json_expected(json_member(object, key), wanted, why);
    return problem_in_member(why, object, key);
}

bool member_number(const cJSON *object, const char *key, double *number, problem *why) {
    return json_read_number(json_member(object, key), number, why) || problem_in_member(why, object, key);
}

bool json_read_point(const cJSON *value, collide_vec *point, problem *why) {
    if (cJSON_IsObject(value))
        return member_number(value, "x", &point->x, why) && member_number(value, "y", &point->y, why);
    const cJSON *x = value && value->type == cJSON_Array ? value->child : NULL;
    if (!x || !x->next || x->next->next)
        return json_expected(value, "a point [x,y]", why);
    return (json_read_number(x, &point->x, why) || problem_in_item(why, 0)) &&
           (json_read_number(x->next, &point->y, why) || problem_in_item(why, 1));
}

bool json_read_points(const cJSON *value, arena *memory, collide_ring *points, problem *why) {
    if (!value || !cJSON_IsArray(value))
        return json_expected(value, "a list of points", why);
    bool is_flat = !cJSON_IsArray(value->child) && !cJSON_IsObject(value->child);
    size_t items = (size_t)cJSON_GetArraySize(value), count = is_flat ? (items + 1) / 2 : items;
    if (count > COLLIDE_MAX_VERTICES)
        return json_refuse(value, why, TOO_MANY_VERTICES);
    collide_vec *read = arena_take(memory, count, sizeof *read);
    size_t index = 0;
    for (const cJSON *item = value->child; item; item = item->next, index++) {
        double *coordinate = index % 2 ? &read[index / 2].y : &read[index / 2].x;
        if (!(is_flat ? json_read_number(item, coordinate, why) : json_read_point(item, &read[index], why)))
            return problem_in_item(why, index);
    }
    if (is_flat && items % 2)
        return json_refuse(value, why, "needs an x and a y for each point, found %zu numbers", items);
    *points = (collide_ring){read, count};
    return true;
}

bool json_read_vertices(const cJSON *value, arena *memory, collide_spec *spec, problem *why) {
    collide_ring ring = {0};
    bool is_read = json_read_points(value, memory, &ring, why);
    spec->points = ring.points;
    spec->point_count = ring.count;
    return is_read;
}

bool member_point(const cJSON *object, const char *key, collide_vec *point, problem *why) {
    return json_read_point(json_member(object, key), point, why) || problem_in_member(why, object, key);
}

bool member_optional_number(const cJSON *object, const char *key, double *number, problem *why) {
    return !json_member(object, key) || member_number(object, key, number, why);
}

bool member_id(const cJSON *object, arena *memory, ident *id, problem *why) {
    return json_read_id(json_member(object, "id"), memory, id, why) || problem_in_key(why, "id");
}

bool member_list(const cJSON *object, const char *key, const cJSON **first, problem *why) {
    const cJSON *list = json_member(object, key);
    bool is_list = list && cJSON_IsArray(list);
    *first = is_list ? list->child : NULL;
    return is_list || member_expected(object, key, "a list", why);
}

bool member_whole(const cJSON *object, const char *key, int32_t least, int32_t most, int32_t *number,
                  problem *why) {
    double read;
    if (!member_number(object, key, &read, why))
        return false;
    if (read < least || read > most || read != floor(read)) {
        json_refuse(json_member(object, key), why, "must be a whole number from %ld to %ld, found %.15g",
                    (long)least, (long)most, read);
        return problem_in_key(why, key);
    }
    *number = (int32_t)read;
    return true;
}

bool member_choice(const cJSON *object, const char *key, const char *const *names, size_t count,
                   size_t *index, problem *why) {
    const cJSON *value = json_member(object, key);
    for (*index = 0; *index < count; ++*index)
        if (is_absent(value) || member_is(object, key, names[*index]))
            return true;
    buffer wanted = {0};
    for (size_t i = 0; i < count; i++)
        if (*names[i])
            buffer_printf(&wanted, "%s%s", names[i], i + 2 < count ? ", " : " or ");
    wanted.length -= strlen(" or ");
    member_expected(object, key, buffer_text(&wanted), why);
    buffer_free(&wanted);
    return false;
}

const cJSON *member_first(const cJSON *object, const char *key) {
    const cJSON *value = json_member(object, key);
    return value ? value->child : NULL;
}

cJSON *json_new_object(arena *memory, const cJSON *near) {
    cJSON *object = arena_take(memory, 1, sizeof *object);
    *object = (cJSON){.type = cJSON_Object, .valueint = near ? near->valueint : 0};
    return object;
}

void object_add(arena *memory, cJSON *object, const char *key, const cJSON *value) {
    json_append(memory, object, value)->string = arena_text(memory, key, strlen(key));
}

void object_add_missing(arena *memory, cJSON *object, const char *key, const cJSON *value) {
    if (value && !cJSON_GetObjectItemCaseSensitive(object, key))
        object_add(memory, object, key, value);
}

cJSON *member_new(arena *memory, cJSON *parent, const char *key, int type) {
    cJSON *member = json_append(memory, parent, &(cJSON){.type = type, .valueint = parent->valueint});
    member->string = key ? arena_text(memory, key, strlen(key)) : NULL;
    return member;
}

void member_new_text(arena *memory, cJSON *parent, const char *key, slice text) {
    member_new(memory, parent, key, cJSON_String)->valuestring =
        arena_text(memory, text.start, slice_length(text));
}

void member_new_number(arena *memory, cJSON *parent, const char *key, double number) {
    member_new(memory, parent, key, cJSON_Number)->valuedouble = number;
}

const cJSON *objects_joined(arena *memory, const cJSON *first, const cJSON *second) {
    if (!first || !first->child || !second || !second->child)
        return first && first->child ? first : second;
    cJSON *both = json_new_object(memory, first), *last = NULL;
    for (const cJSON *member = first->child; member; member = member->next)
        last = json_append(memory, both, member);
    last->next = second->child;
    return both;
}

cJSON *object_without(arena *memory, const cJSON *object, const char *const *keys) {
    cJSON *copy = json_new_object(memory, object);
    for (const cJSON *member = object->child; member; member = member->next) {
        const char *const *key = keys;
        while (*key && !names_equal(*key, member->string))
            key++;
        if (!*key)
            json_append(memory, copy, member);
    }
    return copy;
}
