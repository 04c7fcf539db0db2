/* Keeps a file that is wrong throughout from flooding the terminal. Two messages are of one kind if they are
 * the same but for their numbers and for what they quote. One thread at a time. */
#ifndef CLI_BASE_MESSAGE_KINDS_H
#define CLI_BASE_MESSAGE_KINDS_H

#include "base/buffer.h"
#include "base/text.h"

/* Counts a message, given without its place. False once its kind has been printed often enough. */
bool message_is_wanted(slice message);

/* A line for each kind of which some were only counted. */
void message_kinds_write(buffer *out);

#endif
