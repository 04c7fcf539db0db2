/* `collide batch` and `collide A B`, which is a batch of one. */
#include "commands/commands.h"
#include "commands/kept_keys.h"
#include "formats/shape_file.h"
#include "run/measure.h"
#include "run/pair_stream.h"
#include "run/row.h"
#include "scene/key_value.h"
#include "shape/read.h"

/* These keys of a pair are printed anyway, or are its shapes. */
static bool is_own_key(const char *key) {
    return !names_equal(key, "id") && !names_equal(key, "a") && !names_equal(key, "b");
}

/* Without `memory`, the kept keys get no values. */
static void name_pair(row *line, const options *given, const pair_input *pair, arena *memory) {
    row_start(line, 0);
    if (given->is_batch)
        row_add(line, "id", pair->id);
    row_add(line, "a", pair->shapes[0].id);
    row_add(line, "b", pair->shapes[1].id);
    for (size_t i = 0; i < given->keep.count; i++) {
        const char *key = given->keep.items[i];
        buffer scratch = {0};
        if (given->is_batch && is_own_key(key))
            row_add(line, key, ident_copy(memory, value_spelling(json_member(pair->object, key), &scratch)));
        for (size_t side = 0; side < 2; side++)
            row_add(line, given->kept_names.items[2 * i + side],
                    memory ? ident_copy(memory,
                                        key_value(&(scene_item){.input = pair->shapes[side]}, key, &scratch))
                           : (ident){0});
        buffer_free(&scratch);
    }
}

static void show_pair(const pair_command *command, reading *in, const pair_input *pair,
                      const collide_result *result, piece *p) {
    row line;
    name_pair(&line, command->given, pair, in->memory);
    row_write(&line, command->given, command->given->is_batch ? in->where : NOWHERE, result, p);
}

/* A picture takes over the shapes, so with one they are built on the heap. */
static bool answer_pair(const pair_command *command, reading *in, const pair_input *pair, piece *p) {
    const options *given = command->given;
    collide_storage storage[2];
    collide_shape *shapes[2];
    if (given->keep.count > 0)
        kept_keys_note(given->keep, pair, in->where.line);
    if (!pair_build(in, pair, command->picture ? NULL : storage, shapes))
        return false;
    collide_result result;
    collide_status status = measure_pair(given, shapes[0], shapes[1], &result, &p->log);
    bool is_shown = status == COLLIDE_OK && options_show(given, result.hit);
    if (is_shown && options_print_answers(given))
        show_pair(command, in, pair, &result, p);
    if (is_shown && command->picture) {
        ident b = pair->shapes[1].id.text ? pair->shapes[1].id : pair->id;
        picture_add_pair(command->picture, shapes[0], pair->shapes[0].id.text, shapes[1], b.text, &result);
    } else {
        collide_shape_free(shapes[0]);
        collide_shape_free(shapes[1]);
    }
    if (status != COLLIDE_OK)
        return problem_set_status(&in->why, status);
    p->hits += result.hit;
    p->misses += !result.hit;
    collide_result_free(&result);
    return true;
}

static void refuse_pair(const pair_command *command, ident id, const problem *why, piece *p) {
    row line;
    name_pair(&line, command->given, &(pair_input){.id = id}, NULL);
    row_write_error(&line, command->given, why, p);
}

static pair_command start_command(const options *given) {
    pair_command command = {given, picture_new(given->svg, given->y_up), false, answer_pair, refuse_pair};
    row line;
    name_pair(&line, given, &(pair_input){0}, NULL);
    row_print_header(&line, given);
    return command;
}

static exit_status finish_command(const pair_command *command, tally total) {
    kept_keys_warn(command->given->keep);
    return run_conclude(command->given, command->picture, total.hits + total.misses > 0, total);
}

exit_status command_batch(const options *given) {
    pair_command command = start_command(given);
    return finish_command(&command, pair_stream_run(&command));
}

/* Nothing reads the other keys of a lone pair's shapes. A file's may well be there for another command. */
static void warn_of_unused_keys(reading *in, const char *argument, const shape_input *shape) {
    const cJSON *member = argument[0] != '@' && shape->keys ? shape->keys->child : NULL;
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
        if (!shape_read_argument(&in, given->operands.items[side], &pair.shapes[side]) &&
            !in.why.was_reported) {
            problem_in_key(&in.why, in.where.file ? "" : pair_sides[side]);
            report_problem(&p.log, in.where, &in.why);
        }
        warn_of_unused_keys(&in, given->operands.items[side], &pair.shapes[side]);
        places[side] = in.where;
    }
    if (p.log.errors == 0 && !answer_pair(&command, &in, &pair, &p))
        report_problem(&p.log, in.why.field[0] ? places[in.why.field[0] == 'b'] : NOWHERE, &in.why);
    report_close(&p.log);
    buffer_print_and_free(&p.out);
    arena_free(&p.memory);
    return finish_command(&command, (tally){p.hits, p.misses, p.log.errors});
}
