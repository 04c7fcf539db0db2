/* The files that a level names: Tiled's tilesets and templates, and LDtk's levels. Each is read once. */
#ifndef CLI_FORMATS_SIDE_FILE_H
#define CLI_FORMATS_SIDE_FILE_H

#include "records/reading.h"

/* Also stands for the main file. */
typedef struct side_file {
    struct side_file *next;
    const char *path;
    size_t first_line;
    const cJSON *root; /* in JSON's form, however it was saved; NULL if the file cannot be used */
    const char *fault; /* why not, as the rest of a sentence about the file */
    bool was_reported;
} side_file;

/* `main_file` starts the list of the files read so far. `name` is relative to the file `from`. */
side_file *side_file_named(reading *in, side_file *main_file, const side_file *from, const char *name);

/* The path of the file that the file `from`, which may be NULL, calls `name`. */
void side_file_write_path(buffer *path, const char *from, const char *name);

#endif
