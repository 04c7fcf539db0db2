/* Keeps the file that a run will write from being one that it reads. Files are told by device and inode, when
 * they are opened, so this holds for any link to the file, for standard input and for side files. */
#ifndef CLI_BASE_OUTPUT_GUARD_H
#define CLI_BASE_OUTPUT_GUARD_H

/* Call it before any thread starts. Keeps `path`. */
void output_guard_set(const char *path);

/* Ends the program if the input that is open on `descriptor` is that file. */
void output_guard_check(int descriptor);

#endif
