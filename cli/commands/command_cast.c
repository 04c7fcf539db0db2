/* `collide cast`: one answer for each ray or mover, in input order. They stream and only the scene is held,
 * so --whole and --merge join only the shapes of the scene. */
#include <stdlib.h>

#include "commands/commands.h"
#include "run/measure.h"
#include "run/operands.h"
#include "scene/scene_row.h"

typedef struct cast_run {
    const options *given;
    scene_keys keys;
    scene_set scene;
    canvas *picture;
    collide_hit **firsts; /* for each slot, one for each item of its piece */
} cast_run;

static void cast(const cast_run *run, const collide_shape *mover, collide_hit *first, report *log) {
    collide_search search = {.query = run->given->query, .hits_only = options_need_hits_only(run->given)};
    search.query.fields |= run->picture ? PICTURE_CAST_FIELDS : 0U;
    long long start = measure_start(run->given);
    collide_scene_cast(run->scene.index, mover, &search, first);
    measure_end(start, &first->result, log);
}

static void explain(const cast_run *run, const collide_hit *first, problem *why) {
    position_text spelt;
    if (first->status == COLLIDE_INVALID)
        problem_set(
            why,
            "only a ray, or a shape with a move or a spin, can be cast; `collide scene` tests a still one");
    else if (first->a != COLLIDE_NO_SHAPE)
        problem_set(why, "against shape %s: %s",
                    excerpt_of(slice_of(scene_set_name(&run->scene, first->a, &spelt).text)).text,
                    collide_status_text(first->status));
    else
        problem_set_status(why, first->status);
}

/* The picture takes over the mover's shape. */
static void draw_cast(const cast_run *run, scene_item *mover, ident name, const collide_hit *first) {
    size_t number = picture_add_shape(run->picture, mover->shape, name.text,
                                      operand_title(run->given->operands.items[1], "movers"));
    if (first->result.hit)
        picture_add_cast(run->picture, first->a, number, &first->result);
    if (run->given->only == SHOW_MISSES)
        picture_add_miss(run->picture, number);
    picture_adopt(run->picture, mover->shape);
    mover->shape = NULL;
}

static void warn_of_parts(const scene_item *mover, report *log) {
    double part = 0;
    if (item_names_part(mover, &part))
        report_warning_once(log, mover->where, "parts of movers",
                            "the parts of a mover are cast one by one; `collide shapes --whole` joins them");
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

static void answer_item(cast_run *run, scene_item *item, const collide_hit *first, piece *p) {
    const options *given = run->given;
    row line;
    scene_row_start(&line, given);
    ident id = item->shape ? scene_keys_name(&run->keys, item) : item->input.id;
    scene_row_name_item(&line, &run->keys, item, id);
    if (!item->shape) {
        row_write_error(&line, given, item->why, p);
        return;
    }
    if (given->whole)
        warn_of_parts(item, &p->log);
    if (first->status != COLLIDE_OK) {
        problem why;
        explain(run, first, &why);
        item_report(&p->log, item->where, id, &why);
        row_write_error(&line, given, &why, p);
        return;
    }
    p->hits += first->result.hit;
    p->misses += !first->result.hit;
    if (!options_show(given, first->result.hit))
        return;
    if (options_print_answers(given)) {
        scene_row_name(&line, 0, &run->scene, first->a);
        row_write(&line, given, item->where, &first->result, p);
    }
    if (run->picture)
        draw_cast(run, item, line.ids[1].id, first);
}

static void answer_items(void *context, scene_item *items, piece *p) {
    cast_run *run = context;
    collide_hit *first = run->firsts[p->slot];
    for (scene_item *item = items; item; item = item->next, first++) {
        bool was_cast = item->shape != NULL;
        if (!was_cast || scene_keys_select(&run->keys, item, SIDE_B))
            answer_item(run, item, first, p);
        if (was_cast && first->status == COLLIDE_OK)
            collide_result_free(&first->result);
    }
}

static tally cast_all(cast_run *run) {
    const options *given = run->given;
    run->firsts = must_allocate(runner_slots(given->threads), sizeof(collide_hit *));
    tally total = scene_feed_run(&(scene_feed){run, cast_items, answer_items},
                                 (text_list){&given->operands.items[1], 1}, given);
    free(run->firsts);
    return total;
}

exit_status command_cast(const options *given) {
    require_one_standard_input(given);
    cast_run run = {
        .given = given, .keys = scene_keys_of(given), .picture = picture_new(given->svg, given->y_up)};
    run.scene.keys = &run.keys;
    tally total = {.errors = scene_set_load(&run.scene, NULL, given->operands.items[0])};
    report log = {0};
    selection_check(&run.keys.choice, operand_is_shape(given->operands.items[1]) ? BOTH_SIDES : SIDE_A, &log);
    key_watch_check(&run.keys.merge, &log);
    report_flush(&log);

    /* Against a scene that could not be read at all, every answer would be a false miss. */
    if (log.errors == 0 && (run.scene.count > 0 || total.errors == 0)) {
        scene_set_index(&run.scene, (team_rule){0});
        scene_set_draw(&run.scene, NULL, run.picture, operand_title(given->operands.items[0], "scene"));
        scene_row_print_header(given);
        total = tally_sum(total, cast_all(&run));
        scene_keys_check(&run.keys, &log);
    }
    total.errors += report_close(&log);
    exit_status status = run_conclude(given, run.picture, total.hits + total.misses > 0, total);
    scene_set_free(&run.scene);
    scene_keys_free(&run.keys);
    return status;
}
