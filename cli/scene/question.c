#include "scene/question.h"

#include "output/columns.h"
#include "run/measure.h"

void row_start(row *line, const options *given) {
    line->ids[0] = (answer_id){"a", {0}};
    line->ids[1] = (answer_id){"b", {0}};
    for (size_t i = 0; i < given->kept_names.count; i++)
        line->ids[2 + i] = (answer_id){given->kept_names.items[i], {0}};
    line->count = 2 + given->kept_names.count;
}

void row_name(row *line, size_t side, const scene_set *set, size_t index) {
    if (index == COLLIDE_NO_SHAPE)
        return;
    line->ids[side].id = scene_set_name(set, index, &line->rooms[side]);
    const uint32_t *kept = scene_set_row(set, index) + set->keys->columns.kept;
    for (size_t i = 2 + side; i < line->count; i += 2)
        line->ids[i].id = scene_keys_value(set->keys, *kept++);
}

static void name_pair(row *line, const question *asked, size_t a, size_t b) {
    row_start(line, asked->given);
    row_name(line, 0, asked->a, a);
    row_name(line, 1, asked->b, b);
}

void question_print_header(const options *given) {
    row line;
    row_start(&line, given);
    if (options_print_answers(given))
        columns_print_header(&given->style, line.ids, line.count);
}

void question_show(const question *asked, size_t a, size_t b, const collide_result *result, piece *p) {
    if (options_print_answers(asked->given)) {
        row line;
        name_pair(&line, asked, a, b);
        warn_of_omitted(&p->log, NOWHERE, line.ids, 2, result);
        answer_write(&p->out, &asked->given->style, line.ids, line.count, result);
    }
    if (asked->picture && a != COLLIDE_NO_SHAPE)
        picture_add_answer(asked->picture, asked->a->first_drawn + a, asked->b->first_drawn + b, result);
    if (asked->picture && asked->given->only == SHOW_MISSES)
        picture_add_miss(asked->picture, asked->b->first_drawn + b);
}

void question_refuse(const question *asked, size_t a, size_t b, collide_status status, piece *p) {
    row line;
    name_pair(&line, asked, a, b);
    problem why;
    problem_set(&why, "%s", collide_status_text(status));
    position_text room;
    excerpt second = excerpt_of(slice_of(scene_set_name(asked->b, b, &room).text));
    if (a == COLLIDE_NO_SHAPE)
        report_error(&p->log, NOWHERE, "shape %s: %s", second.text, why.cause);
    else
        report_error(&p->log, NOWHERE, "shapes %s and %s: %s", excerpt_of(slice_of(line.ids[0].id.text)).text,
                     second.text, why.cause);
    if (options_print_answers(asked->given) && asked->given->only == SHOW_ALL)
        answer_write_error(&p->out, &asked->given->style, line.ids, line.count, &why);
}

bool question_allows(const question *asked, size_t a, size_t b, buffer *scratch) {
    position_text rooms[2];
    return asked->allowed.pairs.count > 0 &&
           allow_list_has(&asked->allowed,
                          a == COLLIDE_NO_SHAPE ? (ident){0} : scene_set_name(asked->a, a, &rooms[0]),
                          scene_set_name(asked->b, b, &rooms[1]), scratch);
}
