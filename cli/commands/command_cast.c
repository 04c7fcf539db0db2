/* `collide cast`: one answer for each ray or mover, in input order. They stream and only the scene is held,
 * unless --whole or --merge may join some of them. */
#include <stdlib.h>

#include "commands/commands.h"
#include "run/measure.h"
#include "scene/question.h"

enum {
    CASTS_PER_PIECE = 64,
};

typedef struct cast_run {
    const options *given;
    scene_keys keys;
    scene_set scene, movers; /* the second stays empty while they stream */
    canvas *picture;
    collide_hit **firsts; /* for each slot, one for each item of its piece */
} cast_run;

static void cast(const cast_run *run, const collide_shape *mover, collide_hit *first, report *log) {
    collide_search search = {.query = run->given->query};
    search.query.fields |= run->picture ? PICTURE_CAST_FIELDS : 0U;
    long long start = measure_start(run->given);
    collide_scene_cast(run->scene.index, mover, &search, first);
    measure_end(start, &first->result, log);
}

static void explain(const collide_hit *first, ident met, problem *why) {
    if (first->status == COLLIDE_INVALID)
        problem_set(
            why,
            "only a ray, or a shape with a move or a spin, can be cast; `collide scene` tests a still one");
    else if (met.text)
        problem_set(why, "against shape %s: %s", excerpt_of(slice_of(met.text)).text,
                    collide_status_text(first->status));
    else
        problem_set(why, "%s", collide_status_text(first->status));
}

static void write_error(const options *given, const row *line, const problem *why, piece *p) {
    if (options_print_answers(given) && given->only == SHOW_ALL)
        answer_write_error(&p->out, &given->style, line->ids, line->count, why);
}

/* `line` names the mover. Frees the result, and returns whether it is to be drawn. */
static bool answer_cast(const cast_run *run, row *line, place where, ident id, collide_hit *first, piece *p) {
    const options *given = run->given;
    if (first->status != COLLIDE_OK) {
        problem why;
        position_text room;
        explain(first,
                first->a == COLLIDE_NO_SHAPE ? (ident){0} : scene_set_name(&run->scene, first->a, &room),
                &why);
        item_report(&p->log, where, id, &why);
        write_error(given, line, &why, p);
        return false;
    }
    p->hits += first->result.hit;
    p->misses += !first->result.hit;
    bool is_shown = given->only != (first->result.hit ? SHOW_MISSES : SHOW_HITS);
    if (is_shown && options_print_answers(given)) {
        row_name(line, 0, &run->scene, first->a);
        warn_of_omitted(&p->log, where, line->ids, 2, &first->result);
        answer_write(&p->out, &given->style, line->ids, line->count, &first->result);
    }
    collide_result_free(&first->result);
    return is_shown && run->picture;
}

static void draw_cast(const cast_run *run, const collide_shape *mover, ident id, const collide_hit *first) {
    size_t number = picture_add_shape(run->picture, mover, id.text,
                                      operand_title(run->given->operands.items[1], "movers"));
    if (first->result.hit)
        picture_add_cast(run->picture, first->a, number, &first->result);
}

static void cast_items(void *context, const scene_item *items, piece *p) {
    const cast_run *run = context;
    size_t count = 0;
    for (const scene_item *item = items; item; item = item->next)
        count++;
    collide_hit *first = run->firsts[p->slot] = arena_take(&p->memory, count, sizeof *first);
    for (const scene_item *item = items; item; item = item->next, first++)
        if (item->shape)
            cast(run, item->shape, first, &p->log);
}

static void answer_item(cast_run *run, scene_item *item, collide_hit *first, piece *p) {
    row line;
    row_start(&line, run->given);
    ident id = item->shape ? scene_keys_name(&run->keys, item) : item->input.id;
    line.ids[1].id = id_or_position(id, item->position, &line.rooms[1]);
    if (!item->shape) {
        write_error(run->given, &line, item->why, p);
        return;
    }
    for (size_t i = 0; i < run->given->keep.count; i++) {
        key_watch *watch = &run->keys.watches[run->keys.columns.kept + i];
        line.ids[2 * i + 3].id = key_value(item, watch->key, &watch->scratch);
    }
    if (answer_cast(run, &line, item->where, id, first, p)) {
        draw_cast(run, item->shape, line.ids[1].id, first);
        picture_keep(run->picture, item->shape);
        item->shape = NULL;
    }
}

static void answer_items(void *context, scene_item *items, piece *p) {
    cast_run *run = context;
    collide_hit *first = run->firsts[p->slot];
    for (scene_item *item = items; item; item = item->next, first++)
        if (!item->shape || scene_keys_select(&run->keys, item, SIDE_B))
            answer_item(run, item, first, p);
        else
            collide_result_free(&first->result);
}

static void answer_members(void *context, piece *p) {
    const cast_run *run = context;
    for (size_t i = p->begin; i < p->end; i++) {
        row line;
        row_start(&line, run->given);
        row_name(&line, 1, &run->movers, i);
        collide_hit first;
        cast(run, run->movers.shapes[i], &first, &p->log);
        if (answer_cast(run, &line, NOWHERE, line.ids[1].id, &first, p))
            draw_cast(run, run->movers.shapes[i], line.ids[1].id, &first);
    }
}

static tally cast_all(cast_run *run) {
    const options *given = run->given;
    const char **operand = &given->operands.items[1];
    if ((given->whole || given->merge) && !operand_is_shape(*operand)) {
        tally loaded = {.errors = scene_set_load(NULL, &run->movers, *operand)};
        return tally_sum(loaded,
                         run_range(&(job){run, NULL, answer_members, NULL}, run->picture ? 1 : given->threads,
                                   run->movers.count, CASTS_PER_PIECE, "casts"));
    }
    run->firsts = must_allocate(runner_slots(given->threads), sizeof(collide_hit *));
    tally total =
        scene_feed_run(&(scene_feed){run, cast_items, answer_items}, (text_list){operand, 1}, given);
    free(run->firsts);
    return total;
}

exit_status command_cast(const options *given) {
    require_one_standard_input(given);
    cast_run run = {
        .given = given, .keys = scene_keys_of(given), .picture = picture_new(given->svg, given->y_up)};
    run.scene.keys = run.movers.keys = &run.keys;
    tally total = {.errors = scene_set_load(&run.scene, NULL, given->operands.items[0])};
    report log = {0};
    selection_check(&run.keys.choice, operand_is_shape(given->operands.items[1]) ? BOTH_SIDES : SIDE_A, &log);
    report_flush(&log);

    /* Against a scene that could not be read at all, every answer would be a false miss. */
    if (log.errors == 0 && (run.scene.count > 0 || total.errors == 0)) {
        scene_set_index(&run.scene, (team_rule){0});
        scene_set_draw(&run.scene, run.picture, operand_title(given->operands.items[0], "scene"));
        question_print_header(given);
        total = tally_sum(total, cast_all(&run));
        scene_keys_check(&run.keys, &log);
    }
    total.errors += log.errors;
    report_close(&log);
    exit_status status = run_conclude(given, run.picture, total.hits + total.misses > 0, total);
    scene_set_free(&run.scene);
    scene_set_free(&run.movers);
    scene_keys_free(&run.keys);
    return status;
}
