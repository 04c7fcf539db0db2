#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>

#include "records/json.h"
#include "records/json_grammar.h"

enum {
    FEW_KEYS = 24,
    CHECK_FIRST_BYTES = 8 << 20, /* a tree takes up to 32 times the memory of its text */
};

static _Thread_local arena *current_arena;
static _Thread_local bool ran_out;

static void *allocate(size_t size) {
    void *memory = arena_try(current_arena, size);
    if (!memory)
        ran_out = true;
    return memory;
}

static void keep(void *memory) {
    (void)memory;
}

static void install_hooks(void) {
    cJSON_InitHooks(&(cJSON_Hooks){allocate, keep});
}

static void use_arena(arena *memory) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!current_arena)
        pthread_once(&once, install_hooks);
    current_arena = memory;
}

static bool refuse_duplicate(const cJSON *member, problem *why) {
    json_refuse(member, why, "duplicate key");
    return problem_in_key(why, member->string[0] ? member->string : "\"\"");
}

typedef struct keyed {
    const cJSON *member;
} keyed;

static int compare_keys(const void *a, const void *b) {
    const cJSON *first = ((const keyed *)a)->member, *second = ((const keyed *)b)->member;
    int order = strcmp(first->string, second->string);
    return order ? order : (first->valueint > second->valueint) - (first->valueint < second->valueint);
}

static bool check_many_keys(const cJSON *object, arena *memory, problem *why) {
    size_t count = 0;
    keyed *sorted = arena_take(memory, (size_t)cJSON_GetArraySize(object), sizeof *sorted);
    for (const cJSON *member = object->child; member; member = member->next)
        sorted[count++].member = member;
    qsort(sorted, count, sizeof *sorted, compare_keys);
    for (size_t i = 1; i < count; i++)
        if (strcmp(sorted[i - 1].member->string, sorted[i].member->string) == 0)
            return refuse_duplicate(sorted[i].member, why);
    return true;
}

bool json_check_keys(const cJSON *object, arena *memory, problem *why) {
    uint64_t seen = 0; /* a bit for each key's first two letters: most keys need no comparing */
    size_t count = 0;
    for (const cJSON *member = object->child; member; member = member->next) {
        if (++count > FEW_KEYS)
            return check_many_keys(object, memory, why);
        const unsigned char *key = (const unsigned char *)member->string;
        uint64_t bit = UINT64_C(1) << ((key[0] + 5U * key[key[0] != 0]) & 63);
        for (const cJSON *earlier = object->child; (seen & bit) && earlier != member; earlier = earlier->next)
            if (strcmp(earlier->string, member->string) == 0)
                return refuse_duplicate(member, why);
        seen |= bit;
    }
    return true;
}

typedef struct inspection {
    arena *memory;
    problem *why;
    bool has_lines, needs_spelling;
} inspection;

static inline bool inspect_scalar(inspection *look, cJSON *value) {
    if (!look->has_lines)
        value->valueint = 0;
    if (value->type != cJSON_Number || !json_needs_spelling(value))
        return true;
    look->needs_spelling = true;
    return isfinite(value->valuedouble) ||
           json_refuse(value, look->why, "the number is out of range, far beyond the limit of 1e15");
}

static bool inspect_container(inspection *look, const cJSON *container) {
    size_t index = 0;
    for (cJSON *child = container->child; child; child = child->next, index++)
        if (!(child->child ? inspect_container(look, child) : inspect_scalar(look, child)))
            return child->string ? problem_in_key(look->why, child->string)
                                 : problem_in_item(look->why, index);
    return container->type != cJSON_Object || json_check_keys(container, look->memory, look->why);
}

static cJSON *parse(slice text, bool is_plain, arena *memory, problem *why) {
    slice id;
    if (slice_length(text) > CHECK_FIRST_BYTES && !json_check_text(text, why))
        return NULL;
    use_arena(memory);
    ran_out = false;
    cJSON *tree = cJSON_ParseWithLength(text.start, slice_length(text));
    if ((!tree || !is_plain) && !json_grammar_check(text, tree, memory, &id, why))
        return NULL;
    if (!tree) {
        problem_set(why, ran_out ? "out of memory for this JSON value" : "is not valid JSON");
        return NULL;
    }
    inspection look = {memory, why, .has_lines = !is_plain};
    if (!(tree->child ? inspect_container(&look, tree) : inspect_scalar(&look, tree)))
        return NULL;
    if (is_plain && look.needs_spelling && !json_grammar_check(text, tree, memory, &id, why))
        return NULL;
    return tree;
}

cJSON *json_parse(const record *source, arena *memory, problem *why) {
    return parse(source->text, source->is_plain, memory, why);
}

cJSON *json_parse_text(slice text, arena *memory, problem *why) {
    return parse(text, false, memory, why);
}

ident json_salvage_id(const record *source, arena *memory) {
    problem ignored;
    slice text;
    ident id = {0};
    json_grammar_check(source->text, NULL, memory, &text, &ignored);
    if (text.start)
        json_read_id(json_parse_text(text, memory, &ignored), memory, &id, &ignored);
    return id;
}
