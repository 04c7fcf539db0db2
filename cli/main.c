#include <signal.h>

#include "usage/usage.h"

int main(int count, char **arguments) {
    signal(SIGPIPE, SIG_DFL); /* `| head` ends the run quietly, even under a parent that ignores it */
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size is reported like a full disk */
    return (int)run_command_line(count, arguments);
}
