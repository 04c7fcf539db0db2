#include "scene/allow.h"

static slice spell_line(const allow_list *list, const char *file, ident a, ident b, buffer *key) {
    bool swap = a.text && b.text && list->any_order && strcmp(a.text, b.text) > 0;
    const char *names[] = {file, swap ? b.text : a.text, swap ? a.text : b.text};
    key->length = 0;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (names[i])
            buffer_add(key, names[i], strlen(names[i]) + 1);
        buffer_add_char(key, '\n');
    }
    return buffer_slice(key);
}

bool allow_list_has(const allow_list *list, const char *file, ident a, ident b, buffer *scratch) {
    return numbering_has(&list->lines, spell_line(list, NULL, a, b, scratch)) ||
           numbering_has(&list->lines, spell_line(list, file, a, b, scratch));
}

static bool read_name(const cJSON *entry, const char *key, arena *memory, ident *name, problem *why) {
    const cJSON *value = json_member(entry, key);
    if (json_read_id(value, memory, name, why) && (name->text || json_expected(value, "an id", why)))
        return true;
    return problem_in_key(why, key);
}

/* Where misses are judged, the a of a miss is only its nearest, and is not allowed to hit it. A pair that had
 * no answer was never seen to hit, so its line allows nothing. */
static bool read_line(allow_list *list, const options *given, const record *line, arena *memory,
                      problem *why) {
    if (line->kind == RECORD_TEXT)
        return problem_set(why, "--allow needs the output of --json, found \"%s\"",
                           excerpt_of(line->text).text);
    const cJSON *entry = record_tree(line, memory, why);
    bool is_miss = cJSON_IsFalse(json_member(entry, "hit")), has_b = !is_miss || json_member(entry, "b");
    bool has_a =
        !is_miss || !has_b || (json_member(entry, "a") && given->only != SHOW_MISSES && !given->fail_on_miss);
    ident a = {0}, b = {0};
    if (!entry || (has_a && !read_name(entry, "a", memory, &a, why)) ||
        (has_b && !read_name(entry, "b", memory, &b, why)))
        return false;
    buffer key = {0};
    if (!json_member(entry, "error"))
        numbering_add(&list->lines,
                      spell_line(list, cJSON_GetStringValue(json_member(entry, "file")), a, b, &key));
    buffer_free(&key);
    return true;
}

allow_list allow_list_read(const options *given, bool is_one_set, report *log) {
    allow_list list = {.any_order = is_one_set && !given->query.inside};
    arena memory = {0};
    problem why;
    for (size_t i = 0; i < given->allow.count; i++) {
        record_reader *reader = records_open(given->allow.items[i], (record_request){0});
        for (record line; records_next(reader, &line); arena_reset(&memory))
            if (!read_line(&list, given, &line, &memory, &why))
                report_problem(log, line.where, &why);
        records_close(reader);
    }
    arena_free(&memory);
    return list;
}
