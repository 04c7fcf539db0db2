/* Standard output and standard error, written without stdio so that no failure goes unnoticed. */
#ifndef CLI_BASE_CONSOLE_H
#define CLI_BASE_CONSOLE_H

#include <stdbool.h>
#include <stddef.h>

/* To standard output. Returns 0 or the number of the error. */
int console_write(const char *bytes, size_t count);

void console_complain(const char *bytes, size_t count);

/* Shows a line on standard error that the next output replaces. "" removes it. */
void console_status(const char *line);

/* Writes every byte, or returns false with errno set. */
bool write_fully(int descriptor, const char *bytes, size_t count);

#endif
