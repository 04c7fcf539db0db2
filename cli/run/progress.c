#include "run/progress.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "base/console.h"

enum {
    TICKS_PER_SECOND = 4,
    QUIET_TICKS = 2 * TICKS_PER_SECOND,
    BILLION = 1000000000,
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t stopped = PTHREAD_COND_INITIALIZER;
static pthread_t clock_thread;
static bool is_running;
static struct note {
    size_t done;
    const char *unit;
    double fraction;
} latest;

static void show(struct note state, unsigned seconds) {
    char line[96];
    if (!state.unit)
        snprintf(line, sizeof line, "collide: %u s", seconds);
    else if (state.fraction < 0)
        snprintf(line, sizeof line, "collide: %u s, %zu %s", seconds, state.done, state.unit);
    else
        snprintf(line, sizeof line, "collide: %u s, %zu %s, %d%%", seconds, state.done, state.unit,
                 (int)(100 * state.fraction));
    console_status(line);
}

/* False once the run is over. */
static bool wait_for_tick(struct note *state) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += BILLION / TICKS_PER_SECOND;
    until.tv_sec += until.tv_nsec / BILLION;
    until.tv_nsec %= BILLION;
    pthread_mutex_lock(&lock);
    while (is_running && pthread_cond_timedwait(&stopped, &lock, &until) == 0)
        continue;
    bool goes_on = is_running;
    *state = latest;
    pthread_mutex_unlock(&lock);
    return goes_on;
}

static void *keep_time(void *unused) {
    struct note state;
    for (unsigned ticks = 1; wait_for_tick(&state); ticks++)
        if (ticks >= QUIET_TICKS)
            show(state, ticks / TICKS_PER_SECOND);
    console_status("");
    return unused;
}

void progress_start(void) {
    if (!isatty(STDERR_FILENO))
        return;
    pthread_mutex_lock(&lock);
    is_running = pthread_create(&clock_thread, NULL, keep_time, NULL) == 0;
    pthread_mutex_unlock(&lock);
}

void progress_stop(void) {
    pthread_mutex_lock(&lock);
    bool was_running = is_running;
    is_running = false;
    pthread_cond_signal(&stopped);
    pthread_mutex_unlock(&lock);
    if (was_running)
        pthread_join(clock_thread, NULL);
}

void progress_note(size_t done, const char *unit, double fraction) {
    pthread_mutex_lock(&lock);
    latest = (struct note){done, unit, fraction};
    pthread_mutex_unlock(&lock);
}
