/* Runs and times whole programs. Their files are in the current directory. */
#ifndef BENCH_PROCESS_H
#define BENCH_PROCESS_H

#include "bench/bench.h"

typedef struct program {
    const char *name;
    const char *words[10]; /* the command, ended by NULL */
    size_t items;          /* how many its time is divided among */
} program;

typedef enum clock_kind {
    CPU_TIME,
    WALL_TIME
} clock_kind;

/* The value of an environment variable that bench.mk sets. */
const char *setting(const char *name);

/* False if the program is missing or ends with any status but 0. */
bool program_succeeds(const program *command, const char *output_path);

/* Gives up if it does not. */
void program_run(const program *command, const char *output_path);

/* Runs ours and its rival in turn, with their output thrown away. If there is a base, it takes turns too,
 * with the arguments of ours. */
scores programs_race(const program commands[2], clock_kind clock, int rounds);

#endif
