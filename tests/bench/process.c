#include "bench/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

const char *setting(const char *name) {
    const char *value = getenv(name);
    if (!value)
        give_up("%s is not set: run `make bench`", name);
    return value;
}

bool program_succeeds(const program *command, const char *output_path) {
    char *words[sizeof command->words / sizeof *command->words];
    memcpy(words, command->words, sizeof words); /* posix_spawnp lacks a const, but writes nothing */
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output_path, O_WRONLY | O_CREAT | O_TRUNC,
                                     0666);
    pid_t child = 0;
    int failure = posix_spawnp(&child, words[0], &actions, NULL, words, environ), status = 0;
    posix_spawn_file_actions_destroy(&actions);
    return !failure && waitpid(child, &status, 0) == child && status == 0;
}

void program_run(const program *command, const char *output_path) {
    if (!program_succeeds(command, output_path))
        give_up("%s failed or is missing; `make bench-deps` installs the peers", command->words[0]);
}

static double read_clock(clock_kind clock) {
    if (clock == WALL_TIME) {
        struct timespec now;
        clock_gettime(CLOCK_MONOTONIC, &now);
        return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
    }
    struct rusage used;
    getrusage(RUSAGE_CHILDREN, &used);
    return (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           1e-6 * (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec);
}

static void time_program(const program *command, clock_kind clock, record *timing) {
    double start = read_clock(clock);
    program_run(command, "/dev/null");
    record_lap(timing, read_clock(clock) - start, command->items);
}

scores programs_race(const program commands[2], clock_kind clock, int rounds) {
    scores times = scores_against(commands[1].name);
    times.of[OURS].name = commands[0].name;
    program ours = commands[0];
    for (int round = 0; round < rounds; round++) {
        for (version turn = OURS; version_runs(turn); turn++) {
            /* The first to run finds the caches filled by the rival, so the versions swap places. */
            version which = version_runs(BASE) && round % 2 ? BASE - turn : turn;
            ours.words[0] = setting(which == OURS ? "COLLIDE" : "BASE_COLLIDE");
            time_program(&ours, clock, &times.of[which]);
        }
        time_program(&commands[1], clock, &times.rival);
    }
    return times;
}
