/* `collide cast`: one answer for each ray or mover, in input order. Only the scene is held. */
#include "commands/commands.h"

typedef struct cast_run {
    loader movers; /* first, so that its functions can find the rest */
    question asked;
} cast_run;

typedef struct cast_outcome {
    collide_hit first;
    problem why; /* if it has a cause */
    collide_shape *grown;
} cast_outcome;

static void cast_item(const question *asked, task *in, scene_item *item) {
    collide_search search = {.query = in->given->query, .hits_only = options_need_hits_only(in->given)};
    search.query.fields |= in->given->picture ? PICTURE_CAST_FIELDS : 0U;
    item->outcome = ZEROS(in->memory, cast_outcome, 1);
    in->where = item->where;
    TRY (in) {
        item->outcome->grown = shape_grown(in, NULL, item->shape, in->given->grow.number);
        item->outcome->first = question_cast(asked, in, &item->input, item->outcome->grown, search);
    } else {
        item->outcome->why = in->why;
    }
}

static void cast_items(loader *movers, task *in, scene_item *items) {
    for (scene_item *item = items; item; item = item->next)
        if (item->shape)
            cast_item(&((cast_run *)movers)->asked, in, item);
}

static void draw_cast(const question *asked, const scene_item *mover, ident name) {
    const collide_hit *first = &mover->outcome->first;
    size_t number = question_draw(
        asked, (pictured){mover->outcome->grown, name.text, spec_moves(&mover->input.spec), ROLE_NONE},
        operand_title(asked->given.operands.items[1], "movers"), question_world(asked, mover->input.space));
    if (first->result.hit)
        picture_add_answer(asked->given.picture, asked->a->drawn[first->a], number, &first->result, true);
    if (asked->given.only == SHOW_MISSES)
        picture_add_miss(asked->given.picture, number);
}

static void answer_item(const question *asked, task *in, const scene_item *item) {
    const options *given = in->given;
    const problem *why = item->why ? item->why : item->outcome->why.cause ? &item->outcome->why : NULL;
    const collide_hit *first = why ? NULL : &item->outcome->first;
    row line;
    question_name(asked, in->memory, &line, first ? first->a : COLLIDE_NO_SHAPE, COLLIDE_NO_SHAPE);
    line.ids[1].id = id_or_position(in->memory, item->why ? item->input.id : item->name, item->position);
    for (size_t i = 0; i < given->keep.count && !item->why; i++)
        line.ids[3 + 2 * i].id = key_value(in->memory, item, given->keep.items[i]);
    if (!first) {
        if (!item->why)
            item_report(in, item->name, why);
        row_write_error(in, &line, why);
        return;
    }
    ++*(first->result.hit ? &in->hits : &in->misses);
    if (first->result.fields & COLLIDE_FIELD_FLOOR)
        line.floor = member_name(in->memory, asked->a, first->result.floor);
    if (options_show(given, first->result.hit) && options_print_answers(given))
        row_write(in, &line, item->where, &first->result);
    if (options_show(given, first->result.hit) && given->picture)
        draw_cast(asked, item, line.ids[1].id);
}

static void answer_items(loader *movers, task *in, scene_item *items) {
    for (scene_item *item = items; item; item = item->next) {
        if (item->sides || item->why)
            answer_item(&((cast_run *)movers)->asked, in, item);
        if (item->shape)
            collide_result_free(&item->outcome->first.result);
    }
    picture_keep(in);
}

/* Against a scene that could not be read at all, every answer would be a false miss. */
bool command_cast(task *top) {
    selection *choice = selection_new(top);
    cast_run *run = ZEROS(top->memory, cast_run, 1);
    const char **operands = top->given->operands.items;
    question_start(&run->asked, top, choice, LAYER_PIECES);
    load_operands(&run->asked.load, SIDE_A, (text_list){operands, 1});
    bool is_read = run->asked.a->count > 0 || top->errors == 0;
    if (!selection_check(top, choice, operand_is_shape(operands[1]) ? BOTH_SIDES : SIDE_A) || !is_read)
        return false;
    question_settle(&run->asked);
    start_answers(&run->asked);
    run->movers = (loader){{.choice = choice},    top,          .keeps_order = true,
                           .prepare = cast_items, answer_items, .where = run->asked.load.where};
    load_operands(&run->movers, SIDE_B, (text_list){operands + 1, 1});
    return selection_check(top, choice, BOTH_SIDES) && top->hits + top->misses > 0;
}
