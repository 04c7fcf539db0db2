#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "base/task.h"

enum {
    TICKS_PER_SECOND = 4,
    QUIET_TICKS = 2 * TICKS_PER_SECOND,
    LARGEST_KEPT = 1 << 20, /* of a buffer that has been printed */
};

const char *_Atomic latest_input;

/* The lock keeps the line of progress out of the middle of other output. */
static pthread_mutex_t screen = PTHREAD_MUTEX_INITIALIZER;
static _Atomic bool shows_progress;
static bool has_line;
static char progress[100];

bool write_fully(int descriptor, const char *bytes, size_t count) {
    while (count > 0) {
        ssize_t written = write(descriptor, bytes, count);
        if (written >= 0) {
            bytes += written;
            count -= (size_t)written;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

static void clear_screen_and_lock(void) {
    pthread_mutex_lock(&screen);
    if (has_line)
        write_fully(STDERR_FILENO, "\r\033[K", 4);
    has_line = false;
}

void console_print(int descriptor, buffer *text) {
    bool shares_screen = text->length > 0 && shows_progress && isatty(descriptor);
    if (shares_screen)
        clear_screen_and_lock();
    int error = write_fully(descriptor, text->bytes, text->length) ? 0 : errno;
    if (shares_screen)
        pthread_mutex_unlock(&screen);
    if (error && descriptor == STDOUT_FILENO)
        fatal("cannot write the output: %s", strerror(error));
    text->length = 0;
    if (text->capacity > LARGEST_KEPT && !text->memory)
        buffer_free(text);
}

/* It takes no memory, and keeps the lock, so that only the first thread to fail says so. */
void fatal(const char *format, ...) {
    char cause[512], room[4 * sizeof cause + 32] = "collide: ";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    buffer line = {NULL, room, strlen(room), sizeof room};
    buffer_add_shown(&line, cause);
    buffer_add_char(&line, '\n');
    clear_screen_and_lock();
    write_fully(STDERR_FILENO, line.bytes, line.length);
    _Exit(EXIT_TROUBLE); /* other threads may be running, and stdio holds nothing */
}

void out_of_memory(void) {
    const char *name = latest_input;
    fatal("%s%sout of memory", name ? name : "", name ? ": " : "");
}

void must_succeed(collide_status status) {
    if (status == COLLIDE_NO_MEMORY)
        out_of_memory();
    if (status != COLLIDE_OK)
        fatal("%s", collide_status_text(status));
}

/* It is never joined: once the run is over it shows nothing more, and ends with the process. */
static void *keep_time(void *unused) {
    for (unsigned ticks = 1;; ticks++) {
        nanosleep(&(struct timespec){.tv_nsec = 1000000000 / TICKS_PER_SECOND}, NULL);
        clear_screen_and_lock();
        has_line = shows_progress && ticks >= QUIET_TICKS;
        if (has_line)
            dprintf(STDERR_FILENO, "collide: %u s%s", ticks / TICKS_PER_SECOND, progress);
        pthread_mutex_unlock(&screen);
    }
    return unused;
}

void progress_start(void) {
    pthread_t clock;
    shows_progress = isatty(STDERR_FILENO);
    if (shows_progress && pthread_create(&clock, NULL, keep_time, NULL) == 0)
        pthread_detach(clock);
}

void progress_stop(void) {
    clear_screen_and_lock();
    shows_progress = false;
    pthread_mutex_unlock(&screen);
}

void progress_note(size_t done, const char *unit, double fraction) {
    if (!shows_progress)
        return;
    pthread_mutex_lock(&screen);
    snprintf(progress, sizeof progress, fraction < 0 ? ", %zu %s" : ", %zu %s, %d%%", done, unit,
             (int)(100 * fraction));
    pthread_mutex_unlock(&screen);
}
