/* `collide scene`: one pipeline, whose steps are in scene/, for the operands or for each file. Select and
 * merge the shapes of each side, search, reduce the hits of each b if that is asked, and print. */
#include "commands/commands.h"

typedef struct each_run {
    void (*answer)(question *asked);
    const char *shape; /* that goes with each file, or NULL */
    const allow_list *allowed;
    selection *choice;
    buffer counts; /* held, as a misspelling shows only at the end */
} each_run;

static question *start(const each_run *run, task *in, selection *choice) {
    question *asked = ZEROS(in->memory, question, 1);
    question_start(asked, in, choice, LAYER_BUILT);
    asked->allowed = run->allowed;
    return asked;
}

static void ask_file(void *context, piece *p) {
    const each_run *const run = context;
    task *const in = &p->in;
    options *given = COPY(in->memory, in->parent->given, 1);
    in->threads = given->svg || given->operands.count == 1U + (run->shape != NULL) ? in->parent->threads : 1;
    in->where.file = given->file = given->operands.items[p->begin];
    given->operands =
        (text_list){COPY(in->memory, ((const char *[]){given->file, run->shape}), 2), run->shape ? 2 : 1};
    in->given = given;
    p->state = start(run, in, selection_new(in));
    ((question *)p->state)->load.wants.choice->is_partial = true;
    TRY (in)
        run->answer(p->state);
    else
        report_problem(in, "", &in->why);
}

static void finish_file(void *context, piece *p) {
    each_run *run = context;
    const question *asked = p->state;
    selection_absorb(p->in.given, run->choice, asked->load.wants.choice);
    if (asked->has_answers)
        row_write_count(&run->counts, &p->in);
    picture_keep(&p->in);
}

static void print_header(task *top) {
    row line;
    row_of_scene(&line, top->given);
    row_print_header(top, &line);
}

void start_answers(question *asked) {
    asked->has_answers = true;
    if (!asked->given.each)
        print_header(asked->in);
}

bool ask_each(task *top, void (*answer)(question *asked)) {
    options one_scene = *top->given;
    text_list operands = one_scene.operands;
    each_run run = {answer, operands.count > 1 && operand_is_shape(LAST(operands)) ? LAST(operands) : NULL,
                    .choice = selection_new(top), .counts.memory = top->memory};
    one_scene.operands.count = one_scene.each ? 1 + (run.shape != NULL) : operands.count;
    run.allowed = allow_list_read(top, !options_have_two_sets(&one_scene));
    if (!one_scene.each) {
        question *asked = start(&run, top, run.choice);
        answer(asked);
        return asked->has_answers;
    }
    print_header(top);
    run_range(top, (job){&run, ask_file, finish_file, true}, operands.count - (run.shape != NULL), 1,
              "files");
    if (!selection_check(top, run.choice, BOTH_SIDES))
        return false;
    buffer_add(&top->out, buffer_slice(&run.counts));
    return top->hits + top->misses > 0;
}

static void search(question *asked) {
    task *in = asked->in;
    if (in->given->match > 0 || options_reduce(in->given)) {
        (in->given->match > 0 ? answer_matches : answer_each_b)(asked);
        return;
    }
    if (asked->b != asked->a)
        question_index(asked, asked->b);
    answer_all_pairs(asked);
    size_t hits = in->hits;
    if (in->given->fail_on_miss)
        answer_each_b(asked);
    in->hits = hits;
}

/* Against a set that could not be read at all, every answer would be a false miss. */
static void answer_scene(question *asked) {
    task *in = asked->in;
    text_list operands = in->given->operands;
    size_t errors = in->errors;
    if (in->given->match > 0 && asked->a == asked->b)
        fatal("--match needs two sets: the truth, and then the detections");
    for (size_t i = 0; i < operands.count; i++)
        load_operands(&asked->load, operands.count == 1 && asked->a != asked->b ? BOTH_SIDES : 1U << i,
                      (text_list){operands.items + i, 1});
    bool is_read = in->errors == errors || (asked->a->count > 0 && asked->b->count > 0);
    selection *choice = asked->load.wants.choice;
    if (asked->load.is_refused || (!is_read && !choice->offered) ||
        !selection_check(in, choice, BOTH_SIDES) || !is_read)
        return;
    question_settle(asked);
    start_answers(asked);
    search(asked);
}

bool command_scene(task *top) {
    return ask_each(top, answer_scene);
}
