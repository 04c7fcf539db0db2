/* What all ways to answer share. */
#include "scene/question.h"

static slice spell_line(arena *memory, const allow_list *list, const char *file, ident a, ident b) {
    bool swap = a.text && b.text && list->any_order && strcmp(a.text, b.text) > 0;
    const char *names[] = {file, swap ? b.text : a.text, swap ? a.text : b.text};
    buffer key = {.memory = memory};
    for (size_t i = 0; i < COUNT_OF(names); i++, buffer_add_char(&key, '\n'))
        if (names[i])
            buffer_add(&key, slice_of_bytes(names[i], strlen(names[i]) + 1));
    return buffer_slice(&key);
}

static ident read_name(task *in, const cJSON *line, const char *key, bool is_wanted) {
    if (is_wanted && is_absent(json_member(line, key)))
        json_expected(in, member(in, line, key), "an id");
    return json_id(in, is_wanted ? json_member(line, key) : NULL);
}

/* Where misses are judged, the a of a miss is only its nearest, and is not allowed to hit it. A pair that had
 * no answer was never seen to hit, so its line allows nothing. */
static void read_line(task *in, allow_list *list, const record *from) {
    if (from->kind == RECORD_TEXT)
        refuse(in, NULL, "--allow needs the output of --json, found \"%s\"", SHOWN(from->text));
    const cJSON *line = record_tree(in, from);
    bool is_miss = cJSON_IsFalse(json_member(line, "hit")), has_b = !is_miss || json_member(line, "b");
    bool has_a = !is_miss || !has_b ||
                 (json_member(line, "a") && in->given->only != SHOW_MISSES && !in->given->fail_on_miss);
    ident a = read_name(in, line, "a", has_a), b = read_name(in, line, "b", has_b);
    if (!json_member(line, "error"))
        dictionary_add(in->parent->memory, &list->lines,
                       spell_line(in->memory, list, cJSON_GetStringValue(json_member(line, "file")), a, b));
}

static void read_lines(void *context, piece *p) {
    for (const record *volatile next = p->state; next; next = next->next) {
        p->in.where = next->where;
        TRY (&p->in)
            read_line(&p->in, context, next);
        else
            report_problem(&p->in, "", &p->in.why);
    }
}

const allow_list *allow_list_read(task *in, bool is_one_set) {
    allow_list *list = NEW(in->memory, allow_list, .any_order = is_one_set && !in->given->query.inside);
    records_run(in, in->given->allow, (record_job){{list, .finish = read_lines}, HOLDS_ANYTHING, false});
    return list;
}

/* A line that names no file counts for every one. */
bool question_skips(const question *asked, size_t a, size_t b) {
    uint32_t of_a = a == COLLIDE_NO_SHAPE ? 0 : asked->a->members[a].world,
             of_b = b == COLLIDE_NO_SHAPE ? 0 : asked->b->members[b].world;
    const allow_list *list = asked->allowed;
    if ((of_a && of_b && of_a != of_b) || !list || list->lines.count == 0)
        return of_a && of_b && of_a != of_b;
    double room[128];
    arena memory = {.next = (char *)room, .left = sizeof room};
    ident first = member_name(&memory, asked->a, a), second = member_name(&memory, asked->b, b);
    bool is_allowed = dictionary_find(&list->lines, spell_line(&memory, list, NULL, first, second)) ||
                      dictionary_find(&list->lines, spell_line(&memory, list, asked->given.operands.items[0],
                                                               first, second));
    arena_free(&memory);
    return is_allowed;
}

void question_name(const question *asked, arena *memory, row *line, size_t a, size_t b) {
    row_of_scene(line, &asked->given);
    for (size_t i = 0; i < line->count; i++) {
        const shape_set *set = i % 2 ? asked->b : asked->a;
        size_t index = i % 2 ? b : a;
        if (index != COLLIDE_NO_SHAPE)
            line->ids[i].id = i < 2 ? member_name(memory, set, index)
                                    : question_value(asked, set, index, asked->kept + i / 2 - 1);
    }
}

void question_refuse(const question *asked, task *in, size_t a, size_t b, collide_status status) {
    row line;
    question_name(asked, in->memory, &line, a, b);
    problem why = {{asked->given.file, 0}, "", status_text(in->memory, status), false};
    report_problem(in,
                   b == COLLIDE_NO_SHAPE ? ""
                   : a == COLLIDE_NO_SHAPE
                       ? member_subject(in->memory, asked->b, b)
                       : arena_printf(in->memory, "shapes %s and %s: ", SHOWN(line.ids[0].id.text),
                                      SHOWN(line.ids[1].id.text)),
                   &why);
    row_write_error(in, &line, &why);
}

void question_show(const question *asked, task *in, size_t a, size_t b, collide_result *result,
                   bool measures) {
    const options *given = &asked->given;
    bool hit = result->hit, is_shown = options_show(given, hit) && !options_need_hits_only(given);
    if (measures && is_shown) {
        collide_query query = given->query; /* without the thresholds, which are not judged again */
        query.inside = query.has_min_depth = query.has_min_iou = query.has_min_area = query.has_within =
            false;
        collide_status status = collide_test(asked->a->shapes[a], asked->b->shapes[b], &query, result);
        if (status != COLLIDE_OK) {
            question_refuse(asked, in, a, b, status);
            return;
        }
    }
    ++*((result->hit = hit) ? &in->hits : &in->misses);
    if (given->query.lonlat)
        round_on_globe(result);
    if (is_shown && options_print_answers(given)) {
        row line;
        question_name(asked, in->memory, &line, a, b);
        row_write(in, &line, (place){given->file, 0}, result);
    }
    if (is_shown && given->picture && a != COLLIDE_NO_SHAPE && b != COLLIDE_NO_SHAPE)
        picture_add_answer(given->picture, asked->a->drawn[a], asked->b->drawn[b], result, false);
    if (is_shown && given->picture &&
        (a == COLLIDE_NO_SHAPE || b == COLLIDE_NO_SHAPE || given->only == SHOW_MISSES))
        picture_add_miss(given->picture, b == COLLIDE_NO_SHAPE ? asked->a->drawn[a] : asked->b->drawn[b]);
    collide_result_free(result);
}

/* A cast answers for the union of its scene, so that has to be of one world. */
collide_hit question_cast(const question *asked, task *in, const shape_input *input, collide_shape *mover,
                          collide_search search) {
    space where = asked->load.where;
    refuse_if(in, NULL, space_join(in->memory, &where, asked->given.planar ? NULL : input->space, true));
    refuse_if(in, NULL, space_refuses(in->memory, &where, mover, MOVES_OR_GROWS));
    uint32_t world = question_world(asked, input->space);
    if (asked->worlds.count > 1 && (world == 0 || !asked->by_world))
        refuse(in, NULL,
               "the scene has several worlds or images; pick one with -a, or --planar lays them over each "
               "other");
    search.group = asked->by_world || (asked->worlds.count > 0 && world > asked->worlds.count &&
                                       asked->a->worldless == 0)
                       ? world
                       : 0;
    search.query.character = asked->given.has_up ? &asked->given.character : NULL;
    collide_hit first = {.a = COLLIDE_NO_SHAPE};
    collide_status status = collide_shape_is_empty(mover) && !spec_moves(&input->spec)
                                ? COLLIDE_OK
                                : collide_scene_cast(asked->a->index, mover, &search, &first);
    search.query.strict = false;
    if (status == COLLIDE_INVALID)
        refuse(in, NULL, "%s",
               query_is_narrowed(&search.query) || search.query.has_within ? "a cast takes no threshold"
               : search.query.character                                    ? NO_CHARACTER
                                        : "only a ray, or a shape with a move or a spin, can be cast; "
                                          "`collide scene` tests a still one");
    if (status != COLLIDE_OK && first.a != COLLIDE_NO_SHAPE)
        refuse(in, NULL, "against %s%s", member_subject(in->memory, asked->a, first.a),
               collide_status_text(status));
    require(in, NULL, status);
    return first;
}
