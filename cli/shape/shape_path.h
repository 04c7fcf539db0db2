/* The two keys of a path, in JSON and in the short form alike. */
#ifndef CLI_SHAPE_SHAPE_PATH_H
#define CLI_SHAPE_SHAPE_PATH_H

#include "records/reading.h"

/* The commands go to the arena. Both functions leave it to the caller to name the key. */
bool path_read_data(reading *in, slice data, collide_path *path);

bool path_read_fill_rule(reading *in, slice name, collide_fill_rule *fill_rule);

#endif
