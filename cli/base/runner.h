/* Does a job piece by piece on several threads, and hands the pieces in to its task in order: the bytes
 * written do not depend on the number of threads. Only a bounded number of pieces exists at a time. */
#ifndef CLI_BASE_RUNNER_H
#define CLI_BASE_RUNNER_H

#include "base/task.h"

/* It starts with no output, no counts and an empty arena. */
typedef struct piece {
    task in;
    size_t begin, end; /* these and `state` are the job's to use; run_range sets the first two */
    void *state;
    struct runner *run;
    arena memory;
    bool is_done;
} piece;

typedef struct job {
    void *context;
    void (*work)(void *context, piece *p);   /* either may be NULL; called for several pieces at once */
    void (*finish)(void *context, piece *p); /* called in order, just before the piece is handed in */
    bool draws;                              /* so with a picture it gets one thread */
} job;

typedef struct runner runner;

/* Until run_end, the task is for `finish` alone. The caller's thread fills each piece and submits it. */
runner *run_start(task *in, job todo);
piece *run_next(runner *run);
void run_submit(runner *run);
void run_end(runner *run);

/* Call it before waiting for input, so that no answer is held back. */
void run_catch_up(runner *run);

/* Runs the job over the items 0..count, `grain` at a time, and shows progress in `unit`s. */
void run_range(task *in, job todo, size_t count, size_t grain, const char *unit);

/* Waits until all earlier pieces are handed in. From then on `work` may do what `finish` does. */
void piece_await_turn(const piece *p);

/* With 0, one for each core. Under `ulimit -v` there may be fewer. */
unsigned usable_threads(unsigned wanted);

#endif
