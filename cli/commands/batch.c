/* `collide batch` and `collide A B`, which is a batch of one. */
#include <stdlib.h>

#include "commands/commands.h"
#include "scene/loader.h"
#include "scene/spaces.h"

typedef struct batch_run {
    pair_command command; /* first, so that its functions can find the rest */
    canvas *picture;
    selection kept;           /* watches the keys of --keep */
    selection *kept_in_piece; /* by slot */
} batch_run;

/* These keys of a pair are printed anyway, or are its shapes. */
static bool is_own_key(const char *key) {
    return !names_equal(key, "id") && !names_equal(key, "a") && !names_equal(key, "b");
}

/* Without `memory`, the kept keys get no values. */
static void name_pair(row *line, const options *given, const pair_input *pair, arena *memory) {
    line->count = 0;
    if (given->is_batch)
        row_add(line, "id", pair->id);
    row_add(line, "a", pair->shapes[0].id);
    row_add(line, "b", pair->shapes[1].id);
    line->floor = pair_floor_name(pair);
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

static void note_keys(selection *kept, const pair_input *pair) {
    selection_note(kept, &(scene_item){.input = {.id = pair->id, .keys = pair->object}}, SIDE_A);
    for (size_t side = 0; side < 2; side++)
        selection_note(kept, &(scene_item){.input = pair->shapes[side]}, SIDE_A);
}

static void gather_keys(pair_command *command, piece *p) {
    batch_run *run = (batch_run *)command;
    if (command->given->keep.count > 0)
        selection_absorb(&run->kept, &run->kept_in_piece[p->slot]);
    run->kept_in_piece[p->slot] = (selection){.given = command->given};
}

/* Takes over the shapes. */
static bool answer_built(batch_run *run, reading *in, const pair_input *pair, built_pair *built, piece *p) {
    const options *given = run->command.given;
    if (given->keep.count > 0)
        note_keys(&run->kept_in_piece[p->slot], pair);
    collide_result result;
    bool is_answered = pair_measure(given, in, pair, built,
                                    options_need_hits_only(given) ? SHOW_NOTHING : given->only, &result);
    bool is_shown = is_answered && options_show(given, result.hit);
    if (is_shown && options_print_answers(given)) {
        row line;
        name_pair(&line, given, pair, in->memory);
        row_write(&line, given, given->is_batch ? in->where : NOWHERE, &result, p);
    }
    if (is_shown && run->picture) {
        ident b = pair->shapes[1].id.text ? pair->shapes[1].id : pair->id;
        picture_add_pair(
            run->picture,
            (pictured){built->shapes[0], pair->shapes[0].id.text, spec_moves(&pair->shapes[0].spec)},
            (pictured){built->shapes[1], b.text, spec_moves(&pair->shapes[1].spec)}, &result, built->space);
    } else {
        collide_shape_free(built->shapes[0]);
        collide_shape_free(built->shapes[1]);
    }
    if (is_answered) {
        p->hits += result.hit;
        p->misses += !result.hit;
        collide_result_free(&result);
    }
    return is_answered;
}

/* A picture takes over the shapes, so with one they are built on the heap. */
static bool answer_pair(pair_command *command, reading *in, const pair_input *pair, piece *p) {
    batch_run *run = (batch_run *)command;
    collide_storage storage[2];
    built_pair built;
    return pair_build(in, pair, run->picture ? NULL : storage, built.shapes) &&
           answer_built(run, in, pair, &built, p);
}

static void refuse_pair(const pair_command *command, ident id, const problem *why, piece *p) {
    row line;
    name_pair(&line, command->given, &(pair_input){.id = id}, NULL);
    row_write_error(&line, command->given, why, p);
}

static batch_run start_run(const options *given) {
    size_t slots = runner_slots(given->workers);
    batch_run run = {{given, false, answer_pair, refuse_pair, gather_keys},
                     picture_new(given->svg, given->y_up),
                     {.given = given},
                     must_allocate(slots, sizeof(selection))};
    for (size_t i = 0; i < slots; i++)
        run.kept_in_piece[i].given = given;
    row line;
    name_pair(&line, given, &(pair_input){0}, NULL);
    row_print_header(&line, given);
    return run;
}

static exit_status finish_run(batch_run *run, tally total) {
    report log = {0};
    selection_check(&run->kept, BOTH_SIDES, &log);
    selection_free(&run->kept);
    free(run->kept_in_piece);
    total.errors += report_close(&log);
    return run_conclude(run->command.given, run->picture, total.hits + total.misses > 0, total);
}

exit_status command_batch(const options *given) {
    batch_run run = start_run(given);
    return finish_run(&run, pair_stream_run(&run.command));
}

/* Nothing reads the other keys of a lone pair's shapes. A file's may well be there for another command. */
static collide_shape *read_side(const options *given, reading *in, pair_input *pair, size_t side) {
    const char *argument = given->operands.items[side];
    scene_item item;
    bool is_read = load_argument(&(loading){.given = given, .other = side ? pair->shapes[0].space : NULL}, in,
                                 argument, &item);
    pair->shapes[side] = item.input;
    for (const cJSON *member = argument[0] != '@' && item.input.keys ? item.input.keys->child : NULL; member;
         member = member->next)
        shape_warn_of_unused(in, member, &shape_types[item.input.spec.kind]);
    if (is_read && (item.shape || (item.shape = build_shape(in, &item.input, NULL))))
        return item.shape;
    problem_in_key(&in->why, in->where.file ? "" : pair_sides[side]);
    if (!in->why.was_reported)
        report_problem(in->log, in->where, &in->why);
    return NULL;
}

exit_status command_pair(const options *given) {
    batch_run run = start_run(given);
    piece p = {0};
    reading in = {.memory = &p.memory, .log = &p.log, .options = given->reading};
    pair_input pair = {0};
    built_pair built;
    for (size_t side = 0; side < 2; side++)
        built.shapes[side] = read_side(given, &in, &pair, side);
    if (p.log.errors > 0) {
        collide_shape_free(built.shapes[0]);
        collide_shape_free(built.shapes[1]);
    } else if (!answer_built(&run, &in, &pair, &built, &p)) {
        report_problem(&p.log, NOWHERE, &in.why);
    }
    gather_keys(&run.command, &p);
    size_t errors = report_close(&p.log);
    buffer_print_and_free(&p.out);
    arena_free(&p.memory);
    return finish_run(&run, (tally){p.hits, p.misses, errors});
}
