/* `collide batch` and `collide A B`, which is a batch of one. */
#include "commands/commands.h"

/* Without a pair, the shapes and the kept keys get no values. */
static void name_pair(task *in, row *line, const pair_input *pair) {
    const options *given = in->given;
    line->count = 0;
    if (given->command == BATCH)
        row_add(line, "id", in->id);
    row_add(line, "a", pair ? pair->shapes[0].id : (ident){0});
    row_add(line, "b", pair ? pair->shapes[1].id : (ident){0});
    for (size_t i = 0; i < given->kept_names.count; i++) {
        const char *key = given->keep.items[i / 2];
        if (i % 2 == 0 && given->command == BATCH && !is_among(key, "id a b")) /* which are printed anyway */
            row_add(line, key, json_spelling(in->memory, pair ? json_member(pair->object, key) : NULL));
        row_add(line, given->kept_names.items[i],
                pair ? key_value(in->memory, &(scene_item){.input = pair->shapes[i % 2]}, key) : (ident){0});
    }
}

static void answer_built(task *in, const pair_input *pair, collide_shape *shapes[2], selection *choice) {
    const options *given = in->given;
    const shape_input *a = &pair->shapes[0], *b = &pair->shapes[1];
    for (size_t i = 0; i < 3 && given->keep.count > 0; i++)
        selection_note(in, choice,
                       &(scene_item){.input = i ? pair->shapes[i - 1]
                                                : (shape_input){.id = in->id, .keys = pair->object}},
                       SIDE_A);
    collide_result result;
    space_kind kind =
        pair_measure(in, pair, shapes, options_need_hits_only(given) ? SHOW_NOTHING : given->only, &result);
    if (options_show(given, result.hit) && options_print_answers(given)) {
        row line;
        name_pair(in, &line, pair);
        line.floor = pair_floor_name(pair);
        row_write(in, &line, in->where, &result);
    }
    if (options_show(given, result.hit) && given->picture)
        picture_add_pair(
            in, (pictured){shapes[0], a->id.text, spec_moves(&a->spec), ROLE_NONE},
            (pictured){shapes[1], b->id.text ? b->id.text : in->id.text, spec_moves(&b->spec), ROLE_NONE},
            &result, kind);
    ++*(result.hit ? &in->hits : &in->misses);
    collide_result_free(&result);
}

static void answer_pair(pair_command *command, task *in, const pair_input *pair, selection *choice) {
    (void)command;
    answer_built(in, pair, (collide_shape *[]){NULL, NULL}, choice);
}

static void refuse_pair(task *in) {
    row line;
    name_pair(in, &line, NULL);
    row_write_error(in, &line, &in->why);
}

static void print_header(task *top) {
    row line;
    name_pair(top, &line, NULL);
    row_print_header(top, &line);
}

bool command_batch(task *top) {
    print_header(top);
    pairs_run(top, &(pair_command){answer_pair, refuse_pair, selection_new(top)});
    return top->hits + top->misses > 0;
}

/* Nothing reads the other keys of a lone pair's shapes. A file's may well be there for another command. */
static void read_side(task *in, size_t side, const space *other, scene_item *item) {
    const char *const argument = in->given->operands.items[side];
    TRY (in) {
        load_argument(in, &pair_sides[side], argument, LAYER_BUILT, other, item);
        FOR_EACH (key, item->shape ? NULL : item->input.keys)
            if (!is_among(key->string, "image_id world_id"))
                shape_warn_of_unused(in, key, &item->input);
        item->shape =
            item->shape ? item->shape : build_shape(in, &pair_sides[side], &item->input, BUILD_NAMES_KEYS);
    } else {
        report_problem(in, "", &in->why);
    }
}

bool command_pair(task *top) {
    scene_item *const items = ZEROS(top->memory, scene_item, 2);
    selection *const choice = selection_new(top);
    print_header(top);
    read_side(top, 0, NULL, &items[0]);
    read_side(top, 1, items[0].input.space, &items[1]);
    if (top->errors > 0)
        return false;
    answer_built(top, &(pair_input){.shapes = {items[0].input, items[1].input}},
                 (collide_shape *[]){items[0].shape, items[1].shape}, choice);
    return selection_check(top, choice, BOTH_SIDES);
}
