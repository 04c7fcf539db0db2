/* A whole scene file where one record or argument names it: as one shape, or as the scene of a cast. */
#ifndef CLI_FORMATS_SHAPE_FILE_H
#define CLI_FORMATS_SHAPE_FILE_H

#include "formats/scene_source.h"

/* Reads all of a file in any scene format into `source`, whose `in` is set. Fails, with source->in.why, if it
 * has no shape or any fault; the faults themselves go to the log. A side file is one that another file names:
 * it must be a regular file, and if it holds no shape, none of its text is shown. */
bool shape_file_read(scene_source *source, const char *path, bool is_side_file);

/* Any text of one shape, or @path for the union of a file's shapes. Sets in->where: the file and line, or
 * nowhere. */
bool shape_read_argument(reading *in, const char *argument, shape_input *shape);

#endif
