#include "shape/extras.h"

#include "records/json.h"

static void add_missing(arena *memory, cJSON *object, const cJSON *from) {
    for (const cJSON *member = from->child; member; member = member->next)
        object_add_missing(memory, object, member->string, member);
}

void extras_add_properties(arena *memory, cJSON *extras, cJSON *aside) {
    if (!aside->child)
        return;
    cJSON *properties = extras->child;
    while (properties && !names_equal(properties->string, "properties"))
        properties = properties->next;
    if (!properties)
        properties = member_new(memory, extras, "properties", cJSON_Object);
    else if (cJSON_IsObject(properties))
        add_missing(memory, aside, properties);
    else
        json_append(memory, aside, properties);
    properties->type = cJSON_Object;
    properties->child = aside->child;
}

const cJSON *extras_set_aside(arena *memory, const cJSON *extras, const char *key) {
    if (!json_member(extras, key))
        return extras;
    cJSON *others = json_new_object(memory, extras), *aside = json_new_object(memory, extras);
    for (const cJSON *member = extras->child; member; member = member->next)
        json_append(memory, names_equal(member->string, key) ? aside : others, member);
    extras_add_properties(memory, others, aside);
    return others;
}

const cJSON *extras_joined(arena *memory, const cJSON *outer, const cJSON *inner) {
    if (!outer || !inner)
        return outer ? outer : inner;
    cJSON *both = json_new_object(memory, outer);
    for (const cJSON *member = outer->child; member; member = member->next)
        json_append(memory, both, member);
    add_missing(memory, both, inner);
    return both;
}
