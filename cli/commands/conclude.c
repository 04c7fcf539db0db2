#include "base/console.h"
#include "commands/commands.h"

exit_status command_conclude(const options *given, tally total) {
    if (given->count && !given->quiet) {
        buffer out = {0};
        buffer_printf(&out, "%zu\n", given->only == SHOW_MISSES ? total.misses : total.hits);
        console_print(&out);
        buffer_free(&out);
    }
    if (total.errors > 0)
        return EXIT_TROUBLE;
    return (total.hits > 0) != given->fail_on_hit ? EXIT_YES : EXIT_NO;
}
