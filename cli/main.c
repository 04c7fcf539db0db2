#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "commands/option_table.h"
#include "run/progress.h"

/* A line of progress would overwrite what is being typed. */
static bool reads_keyboard(const options *given) {
    for (size_t i = 0; i < given->operands.count; i++)
        if (strcmp(given->operands.items[i], "-") == 0 || strcmp(given->operands.items[i], "@-") == 0)
            return isatty(STDIN_FILENO);
    return false;
}

int main(int count, char **arguments) {
    signal(SIGPIPE, SIG_DFL); /* `| head` ends the run quietly, even under a parent that ignores it */
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size is reported like a full disk */
    options given;
    const command_entry *command = options_parse(count, arguments, &given);
    if (!reads_keyboard(&given))
        progress_start();
    exit_status status = command->run(&given);
    progress_stop();
    options_free(&given);
    return (int)status;
}
