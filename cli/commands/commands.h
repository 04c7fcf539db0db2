/* The commands. Each gets options that apply to it, and a number of operands that it accepts. */
#ifndef CLI_COMMANDS_COMMANDS_H
#define CLI_COMMANDS_COMMANDS_H

#include "base/fatal.h"
#include "commands/options.h"
#include "run/runner.h"
#include "svg/svg.h"

exit_status command_pair(const options *given);
exit_status command_batch(const options *given);
exit_status command_check(const options *given);
exit_status command_scene(const options *given);
exit_status command_cast(const options *given);
exit_status command_shapes(const options *given);

/* Saves and frees the picture, if there is one; a run with only errors to show leaves an earlier picture
 * alone. Then prints the number for --count, and gives grep's status, or that of --fail-on-hit. */
exit_status command_conclude(const options *given, svg_picture *picture, bool has_answers, tally total);

#endif
