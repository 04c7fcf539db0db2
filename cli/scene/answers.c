/* What all ways to answer share. */
#include "scene/question.h"
#include "scene/spaces.h"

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

/* A line that names no file counts for every one. Several threads may ask at once, each with a `scratch` of
 * its own. */
static bool allow_list_has(const allow_list *list, const char *file, ident a, ident b, buffer *scratch) {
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

bool question_skips(const question *asked, size_t a, size_t b, buffer *scratch) {
    position_text spelt[2];
    uint32_t worlds[] = {a == COLLIDE_NO_SHAPE ? 0 : asked->a->members[a].world,
                         b == COLLIDE_NO_SHAPE ? 0 : asked->b->members[b].world};
    if (worlds[0] && worlds[1] && worlds[0] != worlds[1])
        return true;
    return asked->allowed && asked->allowed->lines.count > 0 &&
           allow_list_has(asked->allowed, asked->given.operands.items[0], member_name(asked->a, a, &spelt[0]),
                          member_name(asked->b, b, &spelt[1]), scratch);
}

void question_name(const question *asked, row *line, size_t side, size_t index) {
    if (index == COLLIDE_NO_SHAPE)
        return;
    const shape_set *set = side == 0 ? asked->a : asked->b;
    line->ids[side].id = member_name(set, index, &line->positions[side]);
    const uint32_t *kept = question_values(asked, set, index) + asked->kept;
    for (size_t i = 2 + side; i < line->count; i += 2)
        line->ids[i].id = asked->values[*kept++];
}

static void name_pair(row *line, const question *asked, size_t a, size_t b) {
    row_of_scene(line, &asked->given);
    question_name(asked, line, 0, a);
    question_name(asked, line, 1, b);
}

void question_refuse(const question *asked, size_t a, size_t b, collide_status status, piece *p) {
    row line;
    name_pair(&line, asked, a, b);
    problem why;
    refuse_status(&why, status);
    place where = {asked->given.style.file, 0};
    excerpt second = excerpt_of(slice_of(b == COLLIDE_NO_SHAPE ? "" : line.ids[1].id.text));
    if (b == COLLIDE_NO_SHAPE)
        report_problem(&p->log, where, &why);
    else if (a == COLLIDE_NO_SHAPE)
        report_error(&p->log, where, "shape %s: %s", second.text, why.cause);
    else
        report_error(&p->log, where, "shapes %s and %s: %s", excerpt_of(slice_of(line.ids[0].id.text)).text,
                     second.text, why.cause);
    row_write_error(&line, &asked->given, &why, p);
}

static void draw_answer(const question *asked, size_t a, size_t b, const collide_result *result) {
    if (a != COLLIDE_NO_SHAPE && b != COLLIDE_NO_SHAPE)
        picture_add_answer(asked->picture, asked->a->drawn[a], asked->b->drawn[b], result);
    if (b == COLLIDE_NO_SHAPE)
        picture_add_miss(asked->picture, asked->a->drawn[a]);
    else if (a == COLLIDE_NO_SHAPE || asked->given.only == SHOW_MISSES)
        picture_add_miss(asked->picture, asked->b->drawn[b]);
}

bool question_show(const question *asked, size_t a, size_t b, collide_result *result, bool measures,
                   piece *p) {
    const options *given = &asked->given;
    if (measures) {
        bool hit = result->hit;
        collide_query query = given->query; /* without the thresholds, which are not judged again */
        query.inside = query.has_min_depth = query.has_min_iou = query.has_min_area = query.has_within =
            false;
        collide_status status = collide_test(asked->a->shapes[a], asked->b->shapes[b], &query, result);
        if (status != COLLIDE_OK) {
            question_refuse(asked, a, b, status, p);
            return false;
        }
        result->hit = hit;
    }
    if (given->query.lonlat)
        round_on_globe(result);
    if (options_print_answers(given)) {
        row line;
        name_pair(&line, asked, a, b);
        row_write(&line, given, (place){given->style.file, 0}, result, p);
    }
    if (asked->picture)
        draw_answer(asked, a, b, result);
    collide_result_free(result);
    return true;
}

/* A cast answers for the union of its scene, so that has to be of one world. */
static bool find_group(const question *asked, const space *declared, uint32_t *group, problem *why) {
    uint32_t world = question_world(asked, declared);
    size_t worlds = asked->world_numbers.count;
    if (worlds > 1 && (world == 0 || !asked->by_world))
        return problem_set(why, "the scene has several worlds or images; pick one with -a, or --planar lays "
                                "them over each other");
    *group = asked->by_world || (worlds > 0 && world > worlds && asked->a->worldless == 0) ? world : 0;
    return true;
}

bool question_cast(const question *asked, const shape_input *input, const collide_shape *mover,
                   collide_search search, collide_hit *first, problem *why) {
    space where = asked->where;
    if (!space_join(&where, asked->given.reading.planar ? NULL : input->space, true, why) ||
        !space_admits(&where, mover, true, why) || !find_group(asked, input->space, &search.group, why))
        return false;
    if (collide_shape_is_empty(mover)) {
        *first = (collide_hit){.a = COLLIDE_NO_SHAPE};
        return true;
    }
    collide_shape *grown = NULL;
    if (asked->given.grow.number != 0 && !(grown = shape_grown(&asked->given, mover, why)))
        return false;
    position_text spelt;
    search.query.character = asked->given.has_up ? &asked->given.character : NULL;
    collide_status status = collide_scene_cast(asked->a->index, grown ? grown : mover, &search, first);
    collide_shape_free(grown);
    if (status == COLLIDE_INVALID &&
        (search.query.has_min_depth || search.query.has_min_iou || search.query.has_min_area ||
         search.query.inside || search.query.has_within))
        return problem_set(why, "a cast takes no threshold");
    if (status == COLLIDE_INVALID && search.query.character)
        return problem_set(why, NO_CHARACTER);
    if (status == COLLIDE_INVALID)
        return problem_set(
            why,
            "only a ray, or a shape with a move or a spin, can be cast; `collide scene` tests a still one");
    if (status != COLLIDE_OK && first->a != COLLIDE_NO_SHAPE)
        return problem_set(why, "against shape %s: %s",
                           excerpt_of(slice_of(member_name(asked->a, first->a, &spelt).text)).text,
                           collide_status_text(status));
    return status == COLLIDE_OK || problem_set_status(why, status);
}
