/* Standard output and standard error, written without stdio so that no failure goes unnoticed. */
#ifndef CLI_BASE_CONSOLE_H
#define CLI_BASE_CONSOLE_H

#include <stdbool.h>
#include <stddef.h>

#include "base/buffer.h"

/* Writes the buffer to standard output and empties it. A failure, such as a full disk, is fatal. */
void console_print(buffer *out);

void console_complain(const char *bytes, size_t count);

/* Shows a line on standard error that the next output replaces. "" removes it. */
void console_status(const char *line);

/* Writes every byte, or returns false with errno set. */
bool write_fully(int descriptor, const char *bytes, size_t count);

#endif
