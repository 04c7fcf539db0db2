/* What an operand stands for: a file, standard input, or a shape. */
#ifndef CLI_RUN_OPERANDS_H
#define CLI_RUN_OPERANDS_H

#include "run/options.h"

/* Whether the operand is a shape, and not the name of a scene's file. */
bool operand_is_shape(const char *operand);

/* How many of the paths name standard input. */
size_t standard_inputs(text_list paths);

/* Ends the program if two of the inputs are standard input. */
void require_one_standard_input(const options *given);

/* What a picture's legend calls the shapes of an operand; `role` if it is a pipe. */
const char *operand_title(const char *operand, const char *role);

#endif
