/* `collide batch` and `collide A B`, which is a batch of one. */
#include "commands/commands.h"
#include "formats/shape_file.h"
#include "input/shape_keys.h"
#include "run/pair_stream.h"

static bool answer_pair(const pair_command *command, reading *in, const pair_input *pair, piece *p) {
    const options *given = command->given;
    const shape_input *a = &pair->shapes[0], *b = &pair->shapes[1];
    collide_result result;
    if (!pair_test(in, pair, &given->query, &result))
        return false;
    p->hits += result.hit;
    p->misses += !result.hit;
    if (given->only != (result.hit ? SHOW_MISSES : SHOW_HITS)) {
        const answer_id ids[] = {{"id", pair->id}, {"a", a->id}, {"b", b->id}};
        if (options_print_answers(given))
            answer_write(&p->out, &given->style, ids, COUNT_OF(ids), &result);
        if (command->picture)
            svg_add_pair(command->picture, &a->spec, a->id, &b->spec, b->id.text ? b->id : pair->id, &result);
    }
    collide_result_free(&result);
    return true;
}

static void refuse_pair(const pair_command *command, ident id, const problem *why, piece *p) {
    const options *given = command->given;
    if (options_print_answers(given) && given->only == SHOW_ALL)
        answer_write_error(&p->out, &given->style, &(answer_id){"id", id}, 1, why);
}

static pair_command start_command(const options *given) {
    return (pair_command){given, given->svg ? svg_new(given->y_up) : NULL, false, answer_pair, refuse_pair};
}

static exit_status finish_command(const pair_command *command, tally total) {
    return run_conclude(command->given, command->picture, total.hits + total.misses > 0, total);
}

exit_status command_batch(const options *given) {
    pair_command command = start_command(given);
    return finish_command(&command, pair_stream_run(&command));
}

/* Nothing reads the other keys of a lone pair's shapes. A file's may well be there for another command. */
static void warn_of_unused_keys(reading *in, const char *argument, const shape_input *shape) {
    const cJSON *member = argument[0] != '@' && shape->extras ? shape->extras->child : NULL;
    for (; member; member = member->next)
        shape_warn_of_unused(in, member, &shape_types[shape->spec.kind]);
}

exit_status command_pair(const options *given) {
    pair_command command = start_command(given);
    piece p = {0};
    reading in = {.memory = &p.memory, .log = &p.log, .options = given->reading};
    pair_input pair = {0};
    place places[2];
    for (size_t side = 0; side < 2; side++) {
        size_t errors_before = p.log.errors;
        if (!shape_read_argument(&in, given->operands.items[side], &pair.shapes[side]) &&
            p.log.errors == errors_before) {
            problem_in_key(&in.why, in.where.file ? "" : pair_sides[side]);
            report_problem(&p.log, in.where, &in.why);
        }
        warn_of_unused_keys(&in, given->operands.items[side], &pair.shapes[side]);
        places[side] = in.where;
    }
    if (p.log.errors == 0 && !answer_pair(&command, &in, &pair, &p))
        report_problem(&p.log, in.why.field[0] ? places[in.why.field[0] == 'b'] : NOWHERE, &in.why);
    report_close(&p.log);
    buffer_print(&p.out);
    buffer_free(&p.out);
    arena_free(&p.memory);
    return finish_command(&command, (tally){p.hits, p.misses, p.log.errors});
}
