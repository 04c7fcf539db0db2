#include "scene/question.h"

#include "scene/scene_row.h"

static void name_pair(row *line, const question *asked, size_t a, size_t b) {
    scene_row_start(line, asked->given);
    scene_row_name(line, 0, asked->a, a);
    scene_row_name(line, 1, asked->b, b);
}

void question_show(const question *asked, size_t a, size_t b, const collide_result *result, piece *p) {
    if (options_print_answers(asked->given)) {
        row line;
        name_pair(&line, asked, a, b);
        row_write(&line, asked->given, NOWHERE, result, p);
    }
    if (asked->picture && a != COLLIDE_NO_SHAPE)
        picture_add_answer(asked->picture, asked->a->drawn[a], asked->b->drawn[b], result);
    if (asked->picture && asked->given->only == SHOW_MISSES)
        picture_add_miss(asked->picture, asked->b->drawn[b]);
}

void question_refuse(const question *asked, size_t a, size_t b, collide_status status, piece *p) {
    row line;
    name_pair(&line, asked, a, b);
    problem why;
    problem_set_status(&why, status);
    excerpt second = excerpt_of(slice_of(line.ids[1].id.text));
    if (a == COLLIDE_NO_SHAPE)
        report_error(&p->log, NOWHERE, "shape %s: %s", second.text, why.cause);
    else
        report_error(&p->log, NOWHERE, "shapes %s and %s: %s", excerpt_of(slice_of(line.ids[0].id.text)).text,
                     second.text, why.cause);
    row_write_error(&line, asked->given, &why, p);
}

bool question_allows(const question *asked, size_t a, size_t b, buffer *scratch) {
    position_text spelt[2];
    return asked->allowed.pairs.count > 0 &&
           allow_list_has(&asked->allowed,
                          a == COLLIDE_NO_SHAPE ? (ident){0} : scene_set_name(asked->a, a, &spelt[0]),
                          scene_set_name(asked->b, b, &spelt[1]), scratch);
}
