/* `collide scene`: one pipeline, whose steps are in scene/. Select and merge the shapes of each side, search,
 * reduce the hits of each b if that is asked, and print. */
#include "commands/commands.h"
#include "run/operands.h"
#include "scene/question.h"
#include "scene/scene_row.h"

static size_t load_sides(question *asked) {
    text_list operands = asked->given->operands;
    if (operands.count == 1)
        return scene_set_load(asked->a, asked->b, operands.items[0]);
    size_t errors = scene_set_load(asked->a, NULL, operands.items[0]);
    return errors + scene_set_load(NULL, asked->b, operands.items[1]);
}

/* These measures of one part are easily taken for those of the whole. */
static void warn_of_parts(const question *asked, report *log) {
    const collide_query *query = &asked->given->query;
    const scene_set *set = asked->a->split_member ? asked->a : asked->b;
    position_text spelt;
    if (set->split_member &&
        (query->has_min_iou || (query->fields & (COLLIDE_FIELD_IOU | COLLIDE_FIELD_CONTAINS))))
        report_warning(log, NOWHERE,
                       "shape %s has several parts, and `iou` and `contains` are of each part alone; --whole "
                       "takes an object as one",
                       excerpt_of(slice_of(scene_set_name(set, set->split_member - 1, &spelt).text)).text);
}

static void draw_sides(const question *asked) {
    text_list operands = asked->given->operands;
    bool is_picked = operands.count == 1 && asked->a != asked->b;
    scene_set_draw(asked->a, NULL, asked->picture, is_picked ? "a" : operand_title(operands.items[0], "a"));
    if (asked->b != asked->a)
        scene_set_draw(asked->b, asked->a, asked->picture,
                       is_picked ? "b" : operand_title(operands.items[1], "b"));
}

static tally answer(question *asked) {
    const options *given = asked->given;
    scene_set *a = asked->a, *b = asked->b;
    if (given->operands.count == 1) {
        bool meets_own_copy = a != b || options_judge_each(given) || given->query.inside;
        asked->teams = (team_rule){meets_own_copy || a->has_parts, a->has_cells};
    }
    scene_set_index(a, asked->teams);
    if (options_reduce(given))
        return answer_each_b(asked);
    if (b != a)
        scene_set_index(b, asked->teams);
    tally total = answer_all_pairs(asked);
    if (given->fail_on_miss)
        total.misses = answer_each_b(asked).misses;
    return total;
}

exit_status command_scene(const options *given) {
    require_one_standard_input(given);
    scene_keys keys = scene_keys_of(given);
    scene_set sets[2] = {{.keys = &keys}, {.keys = &keys}};
    bool has_two =
        given->operands.count == 2 || given->where_side[0].count > 0 || given->where_side[1].count > 0;
    question asked = {.given = given,
                      .a = &sets[0],
                      .b = &sets[has_two],
                      .allowed.any_order = !has_two && !given->query.inside,
                      .allowed.judges_misses = given->only == SHOW_MISSES || given->fail_on_miss,
                      .picture = picture_new(given->svg, given->y_up)};
    tally total = {.errors = load_sides(&asked)};

    /* Against a set that could not be read at all, every b would be a false miss. */
    bool can_answer =
        asked.b->count > 0 && (asked.a->count > 0 || (options_judge_each(given) && total.errors == 0));
    report log = {0};
    if (can_answer || keys.choice.count > 0)
        scene_keys_check(&keys, &log);
    can_answer = can_answer && log.errors == 0;
    for (size_t i = 0; i < given->allow.count; i++)
        allow_list_read(&asked.allowed, given->allow.items[i], &log);
    if (can_answer)
        warn_of_parts(&asked, &log);
    total.errors += report_close(&log);

    draw_sides(&asked);
    if (can_answer || total.errors == 0)
        scene_row_print_header(given);
    if (can_answer)
        total = tally_sum(total, answer(&asked));
    exit_status status = run_conclude(given, asked.picture, can_answer, total);
    scene_set_free(&sets[0]);
    scene_set_free(&sets[1]);
    scene_keys_free(&keys);
    numbering_free(&asked.allowed.pairs);
    return status;
}
