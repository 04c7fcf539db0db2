/* `collide cast`: one answer for each ray or mover, in input order. They stream; only the scene is held. */
#include <stdlib.h>

#include "commands/commands.h"
#include "scene/scene_set.h"

typedef struct cast_run {
    const options *given;
    scene_set scene;
    collide_hit **firsts; /* for each slot, one for each item of its piece */
} cast_run;

static void cast_items(void *context, const scene_item *items, piece *p) {
    const cast_run *run = context;
    size_t count = 0;
    for (const scene_item *item = items; item; item = item->next)
        count++;
    collide_hit *first = run->firsts[p->slot] = arena_take(&p->memory, count, sizeof *first);
    collide_search search = {.query = run->given->query};
    for (const scene_item *item = items; item; item = item->next, first++)
        if (item->shape)
            collide_scene_cast(run->scene.index, item->shape, &search, first);
}

static void explain(const collide_hit *first, const answer_id *names, problem *why) {
    if (first->status == COLLIDE_INVALID)
        problem_set(
            why,
            "only a ray, or a shape with a move or a spin, can be cast; `collide scene` tests a still one");
    else if (names[0].id.text)
        problem_set(why, "against shape %s: %s", excerpt_of(slice_of(names[0].id.text)).text,
                    collide_status_text(first->status));
    else
        problem_set(why, "%s", collide_status_text(first->status));
}

static void show_answer(const cast_run *run, const scene_item *item, const answer_id *names,
                        const collide_hit *first, piece *p) {
    const options *given = run->given;
    svg_picture *picture = run->scene.picture;
    p->hits += first->result.hit;
    p->misses += !first->result.hit;
    if (given->only == (first->result.hit ? SHOW_MISSES : SHOW_HITS))
        return;
    if (options_print_answers(given))
        answer_write(&p->out, &given->style, names, 2, &first->result);
    size_t mover = picture ? item_draw(picture, item, SVG_SECOND_SET) : 0;
    if (picture && first->result.hit)
        svg_add_answer(picture, first->a, mover, &first->result);
}

static void answer_item(const cast_run *run, const scene_item *item, collide_hit *first, piece *p) {
    const options *given = run->given;
    position_text rooms[2];
    answer_id names[] = {{"a", {0}}, {"b", id_or_position(item->input.id, item->position, &rooms[1])}};
    if (item->shape && first->a != COLLIDE_NO_SHAPE)
        names[0].id = scene_set_name(&run->scene, first->a, &rooms[0]);
    if (item->shape && first->status == COLLIDE_OK) {
        show_answer(run, item, names, first, p);
        collide_result_free(&first->result);
        return;
    }
    problem why;
    if (item->shape) {
        explain(first, names, &why);
        item_report(&p->log, item->where, item->input.id, &why);
    }
    if (options_print_answers(given) && given->only == SHOW_ALL)
        answer_write_error(&p->out, &given->style, &names[1], 1, item->shape ? &why : item->why);
}

static void answer_items(void *context, scene_item *items, piece *p) {
    const cast_run *run = context;
    collide_hit *first = run->firsts[p->slot];
    for (const scene_item *item = items; item; item = item->next)
        answer_item(run, item, first++, p);
}

exit_status command_cast(const options *given) {
    require_one_standard_input(given);
    scene_keys no_keys = {0};
    svg_picture *picture = given->svg ? svg_new(given->y_up) : NULL;
    cast_run run = {.given = given, .scene = {.keys = &no_keys, .picture = picture, .role = SVG_FIRST_SET}};
    tally total = {.errors = scene_set_load(&run.scene, given->operands.items[0], given)};

    /* Against a scene that could not be read at all, every answer would be a false miss. */
    if (run.scene.count > 0 || total.errors == 0) {
        run.firsts = must_allocate(runner_slots(given->threads), sizeof(collide_hit *));
        scene_feed feed = {&run, cast_items, answer_items};
        total = tally_sum(total, scene_feed_run(&feed, (text_list){&given->operands.items[1], 1}, given));
        free(run.firsts);
    }
    scene_set_free(&run.scene);
    return run_conclude(given, picture, total.hits + total.misses > 0, total);
}
