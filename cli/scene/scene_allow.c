#include "scene/scene_allow.h"

#include "records/json.h"

static slice spell_pair(const allow_list *list, ident a, ident b, buffer *key) {
    bool swap = a.text && list->any_order && strcmp(a.text, b.text) > 0;
    key->length = 0;
    if (a.text) {
        buffer_add_text(key, swap ? b.text : a.text);
        buffer_add_char(key, '\0');
    }
    buffer_add_text(key, swap ? a.text : b.text);
    return buffer_slice(key);
}

bool allow_list_has(const allow_list *list, ident a, ident b, buffer *scratch) {
    return numbering_has(&list->pairs, spell_pair(list, a, b, scratch));
}

static bool read_name(const cJSON *entry, const char *key, arena *memory, ident *name, problem *why) {
    const cJSON *value = json_member(entry, key);
    if (json_read_id(value, memory, name, why) && (name->text || json_expected(value, "an id", why)))
        return true;
    return problem_in_key(why, key);
}

/* A pair that had no answer was never seen to hit, so its line allows nothing. */
static bool read_entry(allow_list *list, const record *line, arena *memory, buffer *scratch, problem *why) {
    if (line->kind == RECORD_TEXT)
        return problem_set(why, "--allow needs the output of --json, found \"%s\"",
                           excerpt_of(line->text).text);
    const cJSON *entry = record_tree(line, memory, why);
    ident a = {0}, b = {0};
    bool is_miss =
        cJSON_IsFalse(json_member(entry, "hit")) && (list->judges_misses || !json_member(entry, "a"));
    if (!entry || (!is_miss && !read_name(entry, "a", memory, &a, why)) ||
        !read_name(entry, "b", memory, &b, why))
        return false;
    if (b.text && !json_member(entry, "error"))
        numbering_add(&list->pairs, spell_pair(list, a, b, scratch));
    return true;
}

void allow_list_read(allow_list *list, const char *path, report *log) {
    record_reader *reader = records_open(path, (record_request){0});
    arena memory = {0};
    buffer scratch = {0};
    for (record line; records_next(reader, &line); arena_reset(&memory)) {
        problem why;
        if (!read_entry(list, &line, &memory, &scratch, &why))
            report_problem(log, line.where, &why);
    }
    buffer_free(&scratch);
    arena_free(&memory);
    records_close(reader);
}
