/* The commands. Each gets options that apply to it, and a number of operands that it accepts. */
#ifndef CLI_COMMANDS_COMMANDS_H
#define CLI_COMMANDS_COMMANDS_H

#include "run/options.h"
#include "run/row.h"
#include "scene/question.h"
#include "shape/pair.h"

exit_status command_pair(const options *given);
exit_status command_batch(const options *given);
exit_status command_check(const options *given);
exit_status command_scene(const options *given);
exit_status command_cast(const options *given);
exit_status command_reach(const options *given);
exit_status command_shapes(const options *given);

/* What `batch`, `check` and a lone pair share. */
typedef struct pair_command pair_command;

struct pair_command {
    const options *given;
    bool needs_pairs; /* a file without any is an error */

    /* Returns false with in->why set if the pair has no answer. */
    bool (*answer)(pair_command *command, reading *in, const pair_input *pair, piece *p);

    /* Called for a record without an answer, once its error is logged. */
    void (*refuse)(const pair_command *command, ident id, const problem *why, piece *p);

    /* Optional. Called in order, just before a piece is printed. */
    void (*finish)(pair_command *command, piece *p);
};

/* Runs the command over every pair in the input files, on several threads and in bounded memory. */
tally pair_stream_run(pair_command *command);

typedef struct built_pair {
    collide_shape *shapes[2];
    space_kind space; /* pair_measure sets it */
} built_pair;

/* Tests the pair in its space. Of an answer that is not `wanted`, only `hit` may be set. Free the result
 * unless this fails. */
bool pair_measure(const options *given, reading *in, const pair_input *pair, built_pair *built,
                  answer_filter wanted, collide_result *result);

/* A character of a pair can stand only on A. */
static inline ident pair_floor_name(const pair_input *pair) {
    return pair->shapes[0].id.text ? pair->shapes[0].id : (ident){"a", false};
}

/* Loads, settles and answers a question that has been started. Sets *has_answers unless an error stops it. */
typedef tally question_answerer(question *asked, bool *has_answers);

/* Asks it of the operands, or with --each of every file, on all threads and in their order. */
exit_status ask_each(const options *given, question_answerer *answer);

#endif
