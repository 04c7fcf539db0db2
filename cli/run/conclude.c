#include "run/conclude.h"

exit_status run_conclude(const options *given, canvas *picture, bool has_answers, tally total) {
    report log = {0};
    if (picture && (has_answers || total.errors == 0))
        picture_save(picture, &log);
    picture_free(picture);
    total.errors += report_close(&log);
    if (given->count && !given->quiet) {
        buffer out = {0};
        buffer_printf(&out, "%zu\n", given->only == SHOW_MISSES ? total.misses : total.hits);
        buffer_print_and_free(&out);
    }
    if (total.errors > 0)
        return EXIT_TROUBLE;
    if (given->fail_on_miss)
        return total.misses > 0 ? EXIT_NO : EXIT_YES;
    return (total.hits > 0) != given->fail_on_hit ? EXIT_YES : EXIT_NO;
}
