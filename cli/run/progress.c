#include "run/progress.h"

#include <pthread.h>
#include <stdbool.h>
#include <time.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/console.h"

enum {
    TICKS_PER_SECOND = 4,
    QUIET_TICKS = 2 * TICKS_PER_SECOND,
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool is_running;
static struct note {
    size_t done;
    const char *unit;
    double fraction;
} latest;

/* It is never joined: once the run is over it shows nothing more, and ends with the process. */
static void *keep_time(void *unused) {
    for (unsigned ticks = 1;; ticks++) {
        nanosleep(&(struct timespec){.tv_nsec = 1000000000 / TICKS_PER_SECOND}, NULL);
        pthread_mutex_lock(&lock);
        if (is_running && ticks >= QUIET_TICKS) {
            buffer line = {0};
            buffer_printf(&line, "collide: %u s", ticks / TICKS_PER_SECOND);
            if (latest.unit)
                buffer_printf(&line, ", %zu %s", latest.done, latest.unit);
            if (latest.unit && latest.fraction >= 0)
                buffer_printf(&line, ", %d%%", (int)(100 * latest.fraction));
            console_status(buffer_text(&line));
            buffer_free(&line);
        }
        pthread_mutex_unlock(&lock);
    }
    return unused;
}

void progress_start(void) {
    pthread_t clock;
    is_running = isatty(STDERR_FILENO);
    if (is_running && pthread_create(&clock, NULL, keep_time, NULL) == 0)
        pthread_detach(clock);
}

void progress_stop(void) {
    pthread_mutex_lock(&lock);
    if (is_running)
        console_status("");
    is_running = false;
    pthread_mutex_unlock(&lock);
}

void progress_note(size_t done, const char *unit, double fraction) {
    pthread_mutex_lock(&lock);
    latest = (struct note){done, unit, fraction};
    pthread_mutex_unlock(&lock);
}
