#include <signal.h>
#include <unistd.h>

#include "run/runner.h"
#include "scene/loader.h"
#include "shape/build.h"
#include "usage/option_table.h"

/* A line of progress would overwrite what is being typed. */
static bool reads_keyboard(const options *given) {
    return standard_inputs(given->operands) > 0 && isatty(STDIN_FILENO);
}

int main(int count, char **arguments) {
    signal(SIGPIPE, SIG_DFL); /* `| head` ends the run quietly, even under a parent that ignores it */
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size is reported like a full disk */
    const command_entry *command = options_parse(count, arguments);
    if (!reads_keyboard(&parsed.given))
        progress_start();
    exit_status status = command->run(&parsed.given);
    progress_stop();
    warn_of_repairs();
    report_unshown();
    arena_free(&parsed.given.memory);
    return (int)status;
}
