/* How a command ends. */
#ifndef CLI_RUN_CONCLUDE_H
#define CLI_RUN_CONCLUDE_H

#include "picture/picture.h"
#include "run/options.h"
#include "run/runner.h"

/* Saves and frees the picture, if there is one; a run with only errors to show leaves an earlier picture
 * alone. Then prints the number for --count, and gives grep's status, or that of --fail-on-hit or
 * --fail-on-miss. */
exit_status run_conclude(const options *given, canvas *picture, bool has_answers, tally total);

#endif
