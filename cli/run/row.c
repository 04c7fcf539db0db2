#include "run/row.h"

#include "output/answer.h"

void row_of_scene(row *line, const options *given) {
    line->count = 0;
    row_add(line, "a", (ident){0});
    row_add(line, "b", (ident){0});
    for (size_t i = 0; i < given->kept_names.count; i++)
        row_add(line, given->kept_names.items[i], (ident){0});
}

static void warn_of_omitted(const row *line, const options *given, place where, collide_fields omitted,
                            report *log) {
    buffer about = {0}, names = {0};
    answer_write_ids(&about, &(answer_style){0}, line->ids, 2);
    for (const answer_field *field = answer_fields; field < answer_fields + ANSWER_FIELD_COUNT; field++)
        if (field->bit & omitted)
            buffer_printf(&names, "%s%s", names.length ? ", " : "", field->name.text);
    report_warning(log, where, "left out %s%s%s: the search ran out of its work budget%s",
                   buffer_text(&names), about.length ? " of" : "", buffer_text(&about),
                   given->query.optional_steps ? "; a field that --fields names gets a hundred times as much"
                                               : "");
    buffer_free(&about);
    buffer_free(&names);
}

void row_write(const row *line, const options *given, place where, const collide_result *result, piece *p) {
    if (result->fields & COLLIDE_FIELD_OMITTED)
        warn_of_omitted(line, given, where, result->omitted, &p->log);
    answer_style style = given->style;
    if (result->fields & COLLIDE_FIELD_FLOOR)
        style.floor = line->floor;
    answer_write(&p->out, &style, line->ids, line->count, result);
}

void row_write_error(const row *line, const options *given, const problem *why, piece *p) {
    if (options_print_answers(given) && given->only == SHOW_ALL)
        answer_write_error(&p->out, &given->style, line->ids, line->count, why);
}

void row_print_header(const row *line, const options *given) {
    if (options_print_answers(given))
        columns_print_header(&given->style, line->ids, line->count);
}

void row_write_count(buffer *out, const options *given, tally total) {
    if (given->count && !given->quiet)
        answer_write_count(out, &given->style, given->only == SHOW_MISSES ? total.misses : total.hits);
}

exit_status run_conclude(const options *given, canvas *picture, bool has_answers, tally total) {
    report log = {0};
    buffer out = {0};
    bool was_stopped = !has_answers && total.errors > 0;
    if (picture && !was_stopped)
        picture_save(picture, &log);
    picture_free(picture);
    if (!was_stopped && !given->each)
        row_write_count(&out, given, total);
    total.errors += report_close(&log);
    buffer_print_and_free(&out);
    if (total.errors > 0)
        return EXIT_TROUBLE;
    if (given->fail_on_miss)
        return total.misses > 0 ? EXIT_NO : EXIT_YES;
    return (total.hits > 0) != given->fail_on_hit ? EXIT_YES : EXIT_NO;
}
