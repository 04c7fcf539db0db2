/* The commands. Each gets options that apply to it, and a number of operands that it accepts. It counts its
 * hits and misses in the task, and returns false if an error has left it nothing to answer. */
#ifndef CLI_COMMANDS_COMMANDS_H
#define CLI_COMMANDS_COMMANDS_H

#include "scene/question.h"

bool command_pair(task *top);
bool command_batch(task *top);
bool command_check(task *top);
bool command_scene(task *top);
bool command_cast(task *top);
bool command_reach(task *top);
bool command_shapes(task *top);

/* ---- What `batch`, `check` and a lone pair share ---- */

typedef struct pair_command pair_command;

struct pair_command {
    /* `choice` is the piece's, and watches the keys of --keep. */
    void (*answer)(pair_command *command, task *in, const pair_input *pair, selection *choice);
    void (*refuse)(task *in); /* for a record without an answer, once its error is logged */
    selection *choice;
};

/* Runs the command over every pair in the input files, on several threads and in bounded memory. */
void pairs_run(task *top, pair_command *command);

/* Tests the pair in its space, which it returns. It builds those of `shapes` that are NULL. Of an answer that
 * is not `wanted`, only `hit` may be set. Free the result. */
space_kind pair_measure(task *in, const pair_input *pair, collide_shape *shapes[2], answer_filter wanted,
                        collide_result *result);

/* A character of a pair can stand only on A. */
static inline ident pair_floor_name(const pair_input *pair) {
    return pair->shapes[0].id.text ? pair->shapes[0].id : (ident){"a", false};
}

/* ---- What a pair's "expect" and "tolerance" say about its answer ---- */

typedef struct expected_field {
    const cJSON *as_written; /* NULL if nothing is expected; a JSON null if it must be left out */
    field_value value;
} expected_field;

typedef struct expectation {
    expected_field fields[ANSWER_FIELD_COUNT]; /* in the order of answer_fields */
    collide_fields named;
    const cJSON *met; /* the `a` that a cast must name, a JSON null for none; or NULL */
    double tolerance; /* or NaN */
} expectation;

void expectation_read(task *in, const pair_input *pair, expectation *expected);

/* Whether a shape's name is the one that is written, if one is. */
bool expectation_names(task *in, const cJSON *written, ident name);

/* Whether the result has the field as expected. `floor` is the name of the shape in that field. */
bool expectation_is_met(task *in, const expectation *expected, const answer_field *field,
                        const collide_result *result, ident floor);

/* ---- What `scene` and `reach` share ---- */

/* Loads, settles and answers a question that has been started, of the operands or with --each of every file,
 * on all threads and in their order. */
bool ask_each(task *top, void (*answer)(question *asked));

/* The question has its answers from here on. */
void start_answers(question *asked);

#endif
