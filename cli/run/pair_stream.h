/* Runs a command over every pair in the input files, on several threads and in bounded memory. */
#ifndef CLI_RUN_PAIR_STREAM_H
#define CLI_RUN_PAIR_STREAM_H

#include "picture/picture.h"
#include "run/options.h"
#include "run/runner.h"
#include "shape/pair.h"

typedef struct pair_command pair_command;

struct pair_command {
    const options *given;
    canvas *picture;  /* or NULL; with one, the pairs are taken one at a time */
    bool needs_input; /* an empty file is an error, not a warning */

    /* Returns false with in->why set if the pair has no answer. */
    bool (*answer)(const pair_command *command, reading *in, const pair_input *pair, piece *p);

    /* Called for a record without an answer, once its error is logged. */
    void (*refuse)(const pair_command *command, ident id, const problem *why, piece *p);
};

tally pair_stream_run(pair_command *command);

#endif
