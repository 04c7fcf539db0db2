/* `collide scene`: one pipeline, whose steps are in scene/. Select and merge the shapes of each side, search,
 * reduce the hits of each b if that is asked, and print. */
#include "commands/commands.h"
#include "commands/each.h"
#include "scene/answers.h"

static size_t load_sides(question *asked) {
    text_list operands = asked->given.operands;
    if (operands.count == 1)
        return question_load(asked, operands.items[0], asked->a == asked->b ? SIDE_A : BOTH_SIDES,
                             LAYER_BUILT);
    size_t errors = question_load(asked, operands.items[0], SIDE_A, LAYER_BUILT);
    return errors + question_load(asked, operands.items[1], SIDE_B, LAYER_BUILT);
}

static tally search(question *asked) {
    const options *given = &asked->given;
    if (given->match > 0)
        return answer_matches(asked);
    if (options_reduce(given))
        return answer_each_b(asked);
    if (asked->b != asked->a)
        question_index(asked, asked->b);
    tally total = answer_all_pairs(asked);
    if (given->fail_on_miss)
        total.misses = answer_each_b(asked).misses;
    return total;
}

static tally answer_scene(question *asked, bool *has_answers) {
    const options *given = &asked->given;
    if (given->match > 0 && asked->a == asked->b)
        fatal("--match needs two sets: the truth, and then the detections");
    tally total = {.errors = load_sides(asked)};
    report log = {0};

    /* Against a set that could not be read at all, every answer would be a false miss. */
    bool is_read = total.errors == 0 || (asked->a->count > 0 && asked->b->count > 0);
    if (!asked->is_refused && (is_read || asked->choice->offered))
        selection_check(asked->choice, BOTH_SIDES, &log);
    *has_answers = is_read && log.errors == 0 && question_settle(asked, &log);
    total.errors += crew_report(given->workers, &log);
    if (!*has_answers)
        return total;
    row line;
    row_of_scene(&line, given);
    if (!given->each)
        row_print_header(&line, given);
    return tally_sum(total, search(asked));
}

exit_status command_scene(const options *given) {
    return ask_each(given, answer_scene);
}
