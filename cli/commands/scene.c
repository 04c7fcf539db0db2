/* `collide scene`: one pipeline, whose steps are in scene/, for the operands or for each file. Select and
 * merge the shapes of each side, search, reduce the hits of each b if that is asked, and print. */
#include <stdlib.h>

#include "commands/commands.h"
#include "scene/question.h"

typedef struct each_run {
    const options *given;
    question_answerer *answer;
    const char *shape; /* that goes with each file, or NULL */
    canvas *picture;
    allow_list allowed;
    crew inner;
    selection choice, *choice_of_piece; /* the second by slot */
    buffer counts;                      /* held, as a misspelling shows only at the end */
    bool *has_answers;                  /* by slot */
} each_run;

static tally ask(each_run *run, const options *given, selection *choice, bool *has_answers) {
    question asked;
    question_start(&asked, given, choice, run->picture);
    asked.allowed = &run->allowed;
    *has_answers = false;
    tally total = run->answer(&asked, has_answers);
    total.errors += asked.errors;
    question_free(&asked);
    return total;
}

static options options_of_file(const each_run *run, const char **operands, piece *p) {
    options given = *run->given;
    operands[0] = given.style.file = run->given->operands.items[p->begin];
    operands[1] = run->shape;
    given.operands = (text_list){operands, run->shape ? 2 : 1};
    given.workers = (crew){run->inner.threads, p};
    return given;
}

static void ask_file(void *context, piece *p) {
    each_run *run = context;
    const char *operands[2];
    options given = options_of_file(run, operands, p);
    run->choice_of_piece[p->slot] = (selection){.given = run->given, .is_partial = true};
    tally total = ask(run, &given, &run->choice_of_piece[p->slot], &run->has_answers[p->slot]);
    p->hits = total.hits;
    p->misses = total.misses;
}

static void finish_file(void *context, piece *p) {
    each_run *run = context;
    const char *operands[2];
    options given = options_of_file(run, operands, p);
    selection_absorb(&run->choice, &run->choice_of_piece[p->slot]);
    if (run->has_answers[p->slot])
        row_write_count(&run->counts, &given, (tally){p->hits, p->misses, 0});
}

static tally ask_files(each_run *run, size_t count, bool *has_answers) {
    crew workers = options_drawing_crew(run->given);
    run->inner = count == 1 || run->picture ? run->given->workers : (crew){1, NULL};
    run->choice_of_piece = must_allocate(runner_slots(workers), sizeof *run->choice_of_piece);
    run->has_answers = must_allocate(runner_slots(workers), sizeof *run->has_answers);
    options titled = *run->given;
    titled.style.file = "";
    row line;
    row_of_scene(&line, &titled);
    row_print_header(&line, &titled);
    tally total = run_range(&(job){run, NULL, ask_file, finish_file}, workers, count, 1, "files");
    report log = {0};
    selection_check(&run->choice, BOTH_SIDES, &log);
    *has_answers = log.errors == 0 && total.hits + total.misses > 0;
    if (log.errors == 0)
        buffer_print(&run->counts);
    total.errors += report_close(&log);
    buffer_free(&run->counts);
    free(run->choice_of_piece);
    free(run->has_answers);
    return total;
}

exit_status ask_each(const options *given, question_answerer *answer) {
    text_list operands = given->operands;
    const char *last = operands.items[operands.count - 1];
    each_run run = {given, answer, operands.count > 1 && operand_is_shape(last) ? last : NULL,
                    picture_new(given->svg, given->y_up), .choice.given = given};
    options one_scene = *given;
    one_scene.operands.count = given->each ? 1 + (run.shape != NULL) : operands.count;
    report log = {0};
    run.allowed = allow_list_read(given, !options_have_two_sets(&one_scene), &log);
    size_t errors = report_close(&log);
    bool has_answers = false;
    tally total = given->each ? ask_files(&run, operands.count - (run.shape != NULL), &has_answers)
                              : ask(&run, given, &run.choice, &has_answers);
    total.errors += errors;
    numbering_free(&run.allowed.lines);
    selection_free(&run.choice);
    return run_conclude(given, run.picture, has_answers, total);
}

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
