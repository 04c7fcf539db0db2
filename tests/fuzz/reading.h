/* Bytes as the tool's standard input, and a task that keeps what it would print. */
#ifndef FUZZ_READING_H
#define FUZZ_READING_H

#include "fuzz/targets.h"
#include "scene/loader.h"

typedef struct trial {
    options given;
    arena memory;
    task outer, in;
} trial;

/* With the tool's defaults, which the caller may then change. */
void trial_start(trial *made);
void trial_end(trial *done);

/* The operand that reads these bytes, which arrive in about so many portions. */
text_list trial_input(slice bytes, size_t portions);

/* Loads the bytes as a scene for `sides`, and holds each item to what all readers promise and to `check`. */
void trial_load(trial *run, slice bytes, source_request wants, unsigned sides,
                void (*check)(task *in, const scene_item *item));

#endif
