#include "base/console.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

/* Keeps the status line from being drawn in the middle of other output. */
static pthread_mutex_t screen = PTHREAD_MUTEX_INITIALIZER;
static bool status_is_shown;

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

/* Returns 0 or the number of the error. */
static int replace_status(int descriptor, const char *bytes, size_t count, bool is_status) {
    static const char erase_line[] = "\r\033[K";
    pthread_mutex_lock(&screen);
    if (status_is_shown)
        write_fully(STDERR_FILENO, erase_line, sizeof erase_line - 1);
    status_is_shown = is_status;
    int error = write_fully(descriptor, bytes, count) ? 0 : errno;
    pthread_mutex_unlock(&screen);
    return error;
}

int console_write(const char *bytes, size_t count) {
    static _Thread_local int is_terminal = -1;
    if (is_terminal < 0)
        is_terminal = isatty(STDOUT_FILENO);
    if (is_terminal)
        return replace_status(STDOUT_FILENO, bytes, count, false);
    return write_fully(STDOUT_FILENO, bytes, count) ? 0 : errno;
}

void console_complain(const char *bytes, size_t count) {
    replace_status(STDERR_FILENO, bytes, count, false);
}

void console_status(const char *line) {
    replace_status(STDERR_FILENO, line, strlen(line), line[0] != '\0');
}
