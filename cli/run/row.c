#include "run/row.h"

#include "output/columns.h"

static void warn_of_omitted(const row *line, place where, collide_fields omitted, report *log) {
    buffer about = {0}, names = {0};
    answer_write_ids(&about, &(answer_style){0}, line->ids, line->named_in_warnings);
    for (const answer_field *field = answer_fields; field < answer_fields + ANSWER_FIELD_COUNT; field++)
        if (field->bit & omitted)
            buffer_printf(&names, "%s%s", names.length ? ", " : "", field->name.text);
    report_warning(log, where, "left out %s%s%s: the search ran out of its work budget", buffer_text(&names),
                   about.length ? " of" : "", buffer_text(&about));
    buffer_free(&about);
    buffer_free(&names);
}

void row_write(const row *line, const options *given, place where, const collide_result *result, piece *p) {
    if (result->fields & COLLIDE_FIELD_OMITTED)
        warn_of_omitted(line, where, result->omitted, &p->log);
    answer_write(&p->out, &given->style, line->ids, line->count, result);
}

void row_write_error(const row *line, const options *given, const problem *why, piece *p) {
    if (options_print_answers(given) && given->only == SHOW_ALL)
        answer_write_error(&p->out, &given->style, line->ids, line->count, why);
}

void row_print_header(const row *line, const options *given) {
    if (options_print_answers(given))
        columns_print_header(&given->style, line->ids, line->count);
}
