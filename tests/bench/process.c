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

void programs_race(const program commands[2], clock_kind clock, int rounds, record records[2]) {
    for (int i = 0; i < 2; i++)
        records[i] = (record){commands[i].name, 0};
    for (int lap = 0; lap < 2 * rounds; lap++) {
        const program *command = &commands[lap % 2];
        double start = read_clock(clock);
        program_run(command, "/dev/null");
        record_lap(&records[lap % 2], read_clock(clock) - start, command->items);
    }
}
