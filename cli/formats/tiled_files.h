/* The tilesets and templates that a Tiled map keeps in files of their own. Each is read once. */
#ifndef CLI_FORMATS_TILED_FILES_H
#define CLI_FORMATS_TILED_FILES_H

#include "formats/scene_source.h"

/* Also stands for the map itself. */
typedef struct tiled_file {
    struct tiled_file *next;
    const char *path;
    const cJSON *root; /* NULL if the file cannot be used */
    const char *fault; /* why not, as the rest of a sentence about the file */
    bool was_warned_of;
    struct tile_index *indexes; /* of the map: one for each tileset used so far */
} tiled_file;

/* `known` starts the list of the files read so far. `name` is relative to the file `from`. */
tiled_file *tiled_file_named(arena *memory, tiled_file *known, const tiled_file *from, const char *name);

#endif
