/* The commands. Each gets options that apply to it, and a number of operands that it accepts. */
#ifndef CLI_COMMANDS_COMMANDS_H
#define CLI_COMMANDS_COMMANDS_H

#include "run/row.h"

exit_status command_pair(const options *given);
exit_status command_batch(const options *given);
exit_status command_check(const options *given);
exit_status command_scene(const options *given);
exit_status command_cast(const options *given);
exit_status command_reach(const options *given);
exit_status command_shapes(const options *given);

#endif
