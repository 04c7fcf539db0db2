#include "formats/members.h"

const char *member_text(const cJSON *object, const char *key) {
    const cJSON *value = json_member(object, key);
    return value && cJSON_IsString(value) ? value->valuestring : "";
}

bool member_number(const cJSON *object, const char *key, double *number, problem *why) {
    const cJSON *value = json_member(object, key);
    if (json_read_number(value, number, why))
        return true;
    why->lines_down = json_lines_down(value ? value : object);
    return problem_in_key(why, key);
}

bool member_optional_number(const cJSON *object, const char *key, double *number, problem *why) {
    return !json_member(object, key) || member_number(object, key, number, why);
}

bool member_id(const cJSON *object, arena *memory, ident *id, problem *why) {
    return json_read_id(json_member(object, "id"), memory, id, why) || problem_in_key(why, "id");
}

bool member_list(const cJSON *object, const char *key, const cJSON **first, problem *why) {
    const cJSON *list = json_member(object, key);
    if (list && cJSON_IsArray(list)) {
        *first = list->child;
        return true;
    }
    *first = NULL;
    json_expected(list, "a list", why);
    why->lines_down = json_lines_down(list ? list : object);
    return problem_in_key(why, key);
}

void object_add(arena *memory, cJSON *object, const char *key, const cJSON *value) {
    json_append(memory, object, value)->string = arena_text(memory, key, strlen(key));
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
