/* `collide cast`: one answer for each ray or mover, in input order. They stream and only the scene is held.
 */
#include <stdlib.h>

#include "commands/commands.h"
#include "scene/question.h"
#include "scene/spaces.h"

typedef struct cast_outcome {
    collide_hit first;
    const problem *why; /* or NULL */
    bool has_result;
} cast_outcome;

typedef struct cast_run {
    question asked;
    cast_outcome **outcomes; /* for each slot, one for each item of its piece */
} cast_run;

static void cast_items(void *context, const scene_item *items, piece *p) {
    const cast_run *run = context;
    const options *given = &run->asked.given;
    collide_search search = {.query = given->query, .hits_only = options_need_hits_only(given)};
    search.query.fields |= run->asked.picture ? PICTURE_CAST_FIELDS : 0U;
    size_t count = 0;
    for (const scene_item *item = items; item; item = item->next)
        count++;
    cast_outcome *outcome = run->outcomes[p->slot] = arena_take(&p->memory, count, sizeof *outcome);
    for (const scene_item *item = items; item; item = item->next, outcome++) {
        problem why;
        outcome->has_result = item->shape && question_cast(&run->asked, &item->input, item->shape, search,
                                                           &outcome->first, &why);
        outcome->why = item->shape && !outcome->has_result
                           ? memcpy(arena_take(&p->memory, 1, sizeof why), &why, sizeof why)
                           : NULL;
    }
}

/* The picture takes over the mover's shape. */
static void draw_cast(const question *asked, scene_item *mover, ident name, const collide_hit *first) {
    problem why;
    collide_shape *grown =
        asked->given.grow.number != 0 ? shape_grown(&asked->given, mover->shape, &why) : NULL;
    picture_adopt(asked->picture, grown);
    size_t number = question_draw(
        asked, (pictured){grown ? grown : mover->shape, name.text, spec_moves(&mover->input.spec)},
        operand_title(asked->given.operands.items[1], "movers"), question_world(asked, mover->input.space));
    if (first->result.hit)
        picture_add_cast(asked->picture, asked->a->drawn[first->a], number, &first->result);
    if (asked->given.only == SHOW_MISSES)
        picture_add_miss(asked->picture, number);
    picture_adopt(asked->picture, mover->shape);
    mover->shape = NULL;
}

static void answer_item(question *asked, scene_item *item, const cast_outcome *outcome, piece *p) {
    const options *given = &asked->given;
    row line;
    row_of_scene(&line, given);
    line.ids[1].id =
        id_or_position(item->why ? item->input.id : item->name, item->position, &line.positions[1]);
    for (size_t i = 0; i < given->keep.count && !item->why; i++)
        line.ids[3 + 2 * i].id =
            ident_copy(&p->memory, key_value(item, given->keep.items[i], &asked->scratch));
    if (outcome->why)
        item_report(&p->log, item->where, item->name, outcome->why);
    if (!outcome->has_result) {
        row_write_error(&line, given, item->why ? item->why : outcome->why, p);
        return;
    }
    const collide_hit *first = &outcome->first;
    p->hits += first->result.hit;
    p->misses += !first->result.hit;
    if (options_show(given, first->result.hit) && options_print_answers(given)) {
        question_name(asked, &line, 0, first->a);
        if (first->result.fields & COLLIDE_FIELD_FLOOR)
            line.floor = member_name(asked->a, first->result.floor, &line.positions[2]);
        row_write(&line, given, item->where, &first->result, p);
    }
    if (options_show(given, first->result.hit) && asked->picture)
        draw_cast(asked, item, line.ids[1].id, first);
}

static void answer_items(void *context, scene_item *items, piece *p) {
    cast_run *run = context;
    cast_outcome *outcome = run->outcomes[p->slot];
    for (scene_item *item = items; item; item = item->next, outcome++) {
        if (item->sides || item->why)
            answer_item(&run->asked, item, outcome, p);
        if (outcome->has_result)
            collide_result_free(&outcome->first.result);
    }
}

static tally cast_all(cast_run *run, const options *given) {
    row line;
    row_of_scene(&line, given);
    row_print_header(&line, given);
    run->outcomes = must_allocate(runner_slots(given->workers), sizeof(cast_outcome *));
    loading load = {.given = given,
                    .choice = run->asked.choice,
                    .sides = SIDE_B,
                    .keeps_order = true,
                    .other = &run->asked.where,
                    .context = run,
                    .prepare = cast_items,
                    .take = answer_items};
    tally total = load_operands(&load, (text_list){&given->operands.items[1], 1});
    free(run->outcomes);
    return total;
}

exit_status command_cast(const options *given) {
    selection choice = {.given = given};
    canvas *picture = picture_new(given->svg, given->y_up);
    cast_run run;
    question_start(&run.asked, given, &choice, picture);
    tally total = {.errors = question_load(&run.asked, given->operands.items[0], SIDE_A, LAYER_PIECES)};
    report log = {0};
    selection_check(&choice, operand_is_shape(given->operands.items[1]) ? BOTH_SIDES : SIDE_A, &log);

    /* Against a scene that could not be read at all, every answer would be a false miss. */
    if (log.errors == 0 && (run.asked.a->count > 0 || total.errors == 0) &&
        question_settle(&run.asked, &log)) {
        report_flush(&log);
        total = tally_sum(total, cast_all(&run, given));
        selection_check(&choice, BOTH_SIDES, &log);
    }
    bool has_answers = log.errors == 0 && total.hits + total.misses > 0;
    total.errors += report_close(&log);
    question_free(&run.asked);
    selection_free(&choice);
    return run_conclude(given, picture, has_answers, total);
}
