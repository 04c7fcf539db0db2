/* Does a job piece by piece on several threads, and prints the pieces in order: the bytes written do not
 * depend on the number of threads. Only a bounded number of pieces exists at a time. */
#ifndef CLI_RUN_RUNNER_H
#define CLI_RUN_RUNNER_H

#include <stdbool.h>
#include <stddef.h>

#include "base/arena.h"
#include "base/buffer.h"
#include "base/messages.h"

enum {
    MOST_THREADS = 1024,
};

typedef struct tally {
    size_t hits, misses, errors;
} tally;

static inline tally tally_sum(tally a, tally b) {
    return (tally){a.hits + b.hits, a.misses + b.misses, a.errors + b.errors};
}

/* One piece of work. It starts with no output, no counts and an empty arena. */
typedef struct piece {
    size_t slot; /* below runner_slots(), and unique among the pieces in flight: for the job's own state */
    size_t begin, end; /* the job's to use; run_range sets them */
    buffer out;        /* for standard output */
    report log;        /* for standard error; its errors are added to the tally */
    arena memory;
    size_t hits, misses;
    struct runner *run;
} piece;

/* Who does a job. One that is a step of a larger job's piece prints into that piece. */
typedef struct crew {
    unsigned threads; /* at least 1 */
    piece *outer;     /* or NULL */
} crew;

/* With 0, one thread for each core. Under `ulimit -v` there may be fewer. */
crew crew_of(unsigned threads);

/* Prints and empties what a job has to say between its pieces, and gives the count of errors. */
size_t crew_report(crew workers, report *log);

typedef struct job {
    void *context;
    /* Claims the next piece, or returns false at the end. Called in order, by one thread at a time. */
    bool (*take)(void *context, piece *p);
    /* Called for several pieces at once. */
    void (*work)(void *context, piece *p);
    /* Optional. Called in order, by one thread at a time, just before the piece is printed. */
    void (*finish)(void *context, piece *p);
} job;

size_t runner_slots(crew workers);

/* For `work` that has much to print. Waits until all earlier pieces are printed; from then on it may do what
 * `finish` does, and print the piece so far. */
void piece_await_turn(const piece *p);
void piece_print(piece *p);

tally run_job(const job *todo, crew workers);

/* Runs a job without `take` over the items 0..count, `grain` at a time, and shows progress in `unit`s. */
tally run_range(const job *todo, crew workers, size_t count, size_t grain, const char *unit);

/* main calls these two around the command. A terminal then shows the progress of a run of over two seconds.
 */
void progress_start(void);
void progress_stop(void);

/* Notes the state to show, such as "12000 pairs, 40%". A negative fraction is unknown. `unit` must be a
 * literal. It takes a lock, so call it every thousand items or so; any thread may. */
void progress_note(size_t done, const char *unit, double fraction);

#endif
